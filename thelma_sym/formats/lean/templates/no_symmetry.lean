-- The proof.

theorem lower_bound : ∀ w T, Realizes w T → $lower ≤ cost w T := fun _ _ realizes => linked_bound realizes nofun
