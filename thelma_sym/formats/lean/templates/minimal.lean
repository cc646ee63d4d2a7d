-- The proof.

/-- Some integer realization costs $upper, and none costs less than $lower. -/
theorem least_cost :
    (∃ (w : Fin n → Int) (T : Int), Realizes w T ∧ cost w T = $upper) ∧
    ∀ (w : Fin n → Int) (T : Int), Realizes w T → $lower ≤ cost w T :=
  ⟨⟨_, _, witness_realizes, by decide +kernel⟩, lower_bound⟩
