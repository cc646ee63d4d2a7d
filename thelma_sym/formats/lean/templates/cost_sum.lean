/-- The cost of an element is the sum of its absolute weights. The claim is about integer weights only. -/
def cost (w : Fin n → Int) (_T : Int) : Int := sum fun i => (w i).natAbs

-- The proof.

theorem cost_nonneg (w : Fin n → Int) (T : Int) : 0 ≤ cost w T := sum_zero ▸ sum_le fun i => by omega

/-- Whether no weights that cost at most `most` satisfy the inequality. -/
def outOfReach (most : Int) (q : Inequality) : Bool :=
  let largest := (List.finRange n).foldr (fun i rest => max (q.a i).natAbs rest) 0
  q.t == 0 && (List.finRange n).all (fun i => (q.a i).natAbs ≤ largest) && largest * most + q.c < 0

theorem outOfReach_sound {w : Fin n → Int} {T most : Int} (cheap : cost w T ≤ most) (q : Inequality)
    (holds : outOfReach most q) : q.value w T < 0 := by
  simp only [outOfReach, Bool.and_eq_true, List.all_eq_true, beq_iff_eq, decide_eq_true_eq] at holds
  generalize List.foldr _ 0 _ = largest at holds
  obtain ⟨⟨t, a⟩, c⟩ := holds
  have terms : sum (fun i => q.a i * w i) ≤ largest * cost w T := by
    rw [cost, ← sum_mul]
    exact sum_le fun i => mul_le_of_natAbs _ _ (by have := a i (List.mem_finRange i); omega) (Int.le_refl _)
  have := Int.mul_le_mul_of_nonneg_left cheap (Int.natCast_nonneg largest)
  simp only [Inequality.value, t]; omega

theorem cost_moved {w : Fin n → Int} (T : Int) {a b : Literal} (apart : a.1 ≠ b.1) (lighter : weight w a < weight w b) :
    cost (moved w a b) (movedThreshold T a b) ≤ cost w T := by
  rw [cost, cost, sum_change apart (fun i => (w i).natAbs) _ (by simp +contextual [moved])]
  simp only [moved, weight] at *; grind

