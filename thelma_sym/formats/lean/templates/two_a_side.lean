-- The proof.

theorem lower_bound (xs ys : List Point) (holds : IsObstruction xs ys) : $lower ≤ xs.length :=
  Nat.le_trans (by decide) holds.two
