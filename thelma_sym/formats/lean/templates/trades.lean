/-- An obstruction: equally many true and false points, repeats allowed, in which each input is 1 equally often. -/
def IsObstruction (xs ys : List Point) : Prop :=
  0 < xs.length ∧ xs.length = ys.length ∧ (∀ x ∈ xs, defined x ∧ f x = true) ∧ (∀ y ∈ ys, defined y ∧ f y = false) ∧
    ∀ i, xs.countP (· i) = ys.countP (· i)

-- The proof.

theorem sum_dot (w : Fin n → Int) (xs : List Point) : (xs.map (dot w)).sum = sum fun i => xs.countP (· i) * w i := by
  induction xs with
  | nil => simp [sum_zero]
  | cons x rest ih =>
    rw [List.map_cons, List.sum_cons, ih, dot, ← sum_add]
    congr; funext i
    cases on : x i <;> simp [on, Int.add_mul, Int.add_comm]

theorem IsObstruction.balanced {xs ys : List Point} (holds : IsObstruction xs ys) (w : Fin n → Int) :
    (xs.map (dot w)).sum = (ys.map (dot w)).sum := by
  simp only [sum_dot, holds.2.2.2.2]

theorem IsObstruction.two {xs ys : List Point} (holds : IsObstruction xs ys) : 2 ≤ xs.length := by
  obtain ⟨positive, same, ones, zeros, counts⟩ := holds
  refine Nat.not_lt.mp fun short => ?_
  obtain ⟨x, rfl⟩ := List.length_eq_one_iff.mp (by omega : xs.length = 1)
  obtain ⟨y, rfl⟩ := List.length_eq_one_iff.mp same.symm
  have equal : x = y := funext fun i => by have := counts i; cases hx : x i <;> cases hy : y i <;> simp_all
  simp_all

def witnessTrue : List Point := List.map point $true_points
def witnessFalse : List Point := List.map point $false_points

theorem witness_obstructs : IsObstruction witnessTrue witnessFalse := by unfold IsObstruction; decide +kernel
