/-- The cost of an element is its threshold once every input of negative weight is negated. That is positive unless
`f` has no false point, and a negative one counts as 0. The claim is about integer weights only. -/
def cost (w : Fin n → Int) (T : Int) : Int := max 0 (T + sum fun i => max 0 (-w i))

-- The proof.

theorem cost_nonneg (w : Fin n → Int) (T : Int) : 0 ≤ cost w T := Int.le_max_left ..

/-- Whether no weights that cost at most `most` satisfy the inequality. -/
def outOfReach (most : Int) (q : Inequality) : Bool :=
  0 ≤ q.t && (List.finRange n).all (fun i => -q.t ≤ q.a i && q.a i ≤ 0) && q.t * most + q.c < 0

theorem outOfReach_sound {w : Fin n → Int} {T most : Int} (cheap : cost w T ≤ most) (q : Inequality)
    (holds : outOfReach most q) : q.value w T < 0 := by
  simp only [outOfReach, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at holds
  obtain ⟨⟨t, a⟩, c⟩ := holds
  have terms : sum (fun i => q.a i * w i) ≤ q.t * sum fun i => max 0 (-w i) := by
    rw [← sum_mul]
    refine sum_le fun i => ?_
    have range := a i (List.mem_finRange i)
    by_cases sign : 0 ≤ w i
    · exact Int.le_trans (Int.mul_nonpos_of_nonpos_of_nonneg range.2 sign) (Int.mul_nonneg t (by omega))
    · exact mul_le_of_natAbs _ _ (by omega) (by omega)
  have := Int.mul_le_mul_of_nonneg_left (Int.max_le.mp cheap).2 t
  simp only [Inequality.value, Int.mul_add] at *; omega

theorem cost_moved {w : Fin n → Int} (T : Int) {a b : Literal} (apart : a.1 ≠ b.1) (lighter : weight w a < weight w b) :
    cost (moved w a b) (movedThreshold T a b) ≤ cost w T := by
  rw [cost, cost, sum_change apart (fun i => max 0 (-w i)) _ (by simp +contextual [moved])]
  simp only [moved, movedThreshold, weight] at *; grind

