-- The proof.

/-- Some obstruction has $upper points a side, and none has fewer than $lower. -/
theorem shortest_obstruction :
    (∃ xs ys : List Point, IsObstruction xs ys ∧ xs.length = $upper) ∧
    ∀ xs ys : List Point, IsObstruction xs ys → $lower ≤ xs.length :=
  ⟨⟨_, _, witness_obstructs, by decide +kernel⟩, lower_bound⟩
