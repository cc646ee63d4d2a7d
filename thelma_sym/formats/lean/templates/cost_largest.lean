/-- The cost of an element is its largest absolute weight. The claim is about integer weights only. -/
def cost (w : Fin n → Int) (_T : Int) : Int := (List.finRange n).foldr (fun i rest => max ((w i).natAbs : Int) rest) 0

-- The proof.

theorem cost_le {w : Fin n → Int} {T most : Int} : cost w T ≤ most ↔ 0 ≤ most ∧ ∀ i, (w i).natAbs ≤ most := by
  have listed (l : List (Fin n)) : l.foldr (fun i rest => max ((w i).natAbs : Int) rest) 0 ≤ most ↔
      0 ≤ most ∧ ∀ i ∈ l, (w i).natAbs ≤ most := by
    induction l with
    | nil => simp
    | cons i rest ih => simp only [List.foldr_cons, Int.max_le, ih, List.forall_mem_cons]; grind
  simp [cost, listed]

theorem cost_nonneg (w : Fin n → Int) (T : Int) : 0 ≤ cost w T := (cost_le.mp (Int.le_refl _)).1

/-- Whether no weights that cost at most `most` satisfy the inequality. -/
def outOfReach (most : Int) (q : Inequality) : Bool := q.t == 0 && most * sum (fun i => (q.a i).natAbs) + q.c < 0

theorem outOfReach_sound {w : Fin n → Int} {T most : Int} (cheap : cost w T ≤ most) (q : Inequality)
    (holds : outOfReach most q) : q.value w T < 0 := by
  simp only [outOfReach, Bool.and_eq_true, beq_iff_eq, decide_eq_true_eq] at holds
  have terms : sum (fun i => q.a i * w i) ≤ most * sum fun i => (q.a i).natAbs := by
    rw [← sum_mul]
    exact sum_le fun i => Int.mul_comm .. ▸ mul_le_of_natAbs _ _ ((cost_le.mp cheap).2 i) (Int.le_refl _)
  simp only [Inequality.value, holds.1]; omega

theorem cost_moved {w : Fin n → Int} (T : Int) {a b : Literal} (_ : a.1 ≠ b.1) (lighter : weight w a < weight w b) :
    cost (moved w a b) (movedThreshold T a b) ≤ cost w T := by
  obtain ⟨nonneg, each⟩ := cost_le.mp (Int.le_refl (cost w T))
  refine cost_le.mpr ⟨nonneg, fun i => ?_⟩
  have := each i; have := each a.1; have := each b.1
  simp only [moved, weight] at *; grind

