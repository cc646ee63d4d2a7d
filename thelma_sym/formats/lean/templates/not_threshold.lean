-- The proof.

def obstruction : Sides := $obstruction

/-- The function is not threshold. -/
theorem not_threshold : ¬ ∃ (w : Fin n → Int) (T : Int), Realizes w T :=
  have holds : obstruction.areObstruction := by decide +kernel
  fun ⟨w, T, realizes⟩ => Sides.absurd holds w T (Sides.parts_hold realizes (Sides.areRight_of holds))
