-- The proof.

/-- The function is threshold. -/
theorem is_threshold : ∃ (w : Fin n → Int) (T : Int), Realizes w T := ⟨_, _, witness_realizes⟩
