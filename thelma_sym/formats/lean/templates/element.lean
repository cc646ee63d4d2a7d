-- The proof.

theorem realizes_of {w : Fin n → Int} {T : Int} (holds : everyPoint fun x => f x == decide (T ≤ dot w x)) :
    Realizes w T := fun x known => by
  have same : f x = decide (T ≤ dot w x) := by simpa using everyPoint_sound holds x known
  simp [same]

theorem witness_realizes : Realizes (vector $weights) ($threshold) := realizes_of (by decide +kernel)
