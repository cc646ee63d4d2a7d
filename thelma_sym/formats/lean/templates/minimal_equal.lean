/-- The weights of symmetric inputs are equal, or opposite where one of them counts negated. -/
def Equal (w : Fin n → Int) : Prop := $equalities

-- The proof.

/-- Among the integer realizations with these equal weights, one costs $upper, and none costs less than $lower. -/
theorem least_cost :
    (∃ (w : Fin n → Int) (T : Int), Realizes w T ∧ Equal w ∧ cost w T = $upper) ∧
    ∀ (w : Fin n → Int) (T : Int), Realizes w T → Equal w → $lower ≤ cost w T :=
  ⟨⟨_, _, witness_realizes, by unfold Equal; decide +kernel, by decide +kernel⟩,
    fun w T realizes equal => linked_bound realizes (by simp [links, weight, Equal] at equal ⊢; omega)⟩
