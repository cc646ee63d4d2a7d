-- The proof.

/-- The threshold degree is at least $lower. -/
theorem threshold_degree_at_least : ∀ k < $lower, ∀ p : Polynomial, DegreeAtMost k p → ¬ SignRepresents p := degree_bound
