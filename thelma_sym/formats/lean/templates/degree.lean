-- The proof.

theorem degreeAtMost_of {k : Nat} {p : Polynomial}
    (holds : p.all fun term => term.2.length ≤ k && term.2.isSublist (List.finRange n)) : DegreeAtMost k p :=
  fun term member => by simpa [List.isSublist_iff_sublist] using List.all_eq_true.mp holds term member

theorem signRepresents_of {p : Polynomial}
    (holds : everyPoint fun x => if f x then 0 < valueAt p x else valueAt p x < 0) : SignRepresents p :=
  fun x known => by have := everyPoint_sound holds x known; grind

def witness : Polynomial := $polynomial

/-- The threshold degree is $lower. -/
theorem threshold_degree :
    (∃ p : Polynomial, DegreeAtMost $lower p ∧ SignRepresents p) ∧
    ∀ k < $lower, ∀ p : Polynomial, DegreeAtMost k p → ¬ SignRepresents p :=
  ⟨⟨witness, degreeAtMost_of (by decide +kernel), signRepresents_of (by decide +kernel)⟩, degree_bound⟩
