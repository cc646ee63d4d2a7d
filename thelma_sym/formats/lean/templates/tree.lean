-- The proof.

/-- An input, or with `false` its negation. -/
abbrev Literal := Fin n × Bool

/-- The weight of a literal. -/
def weight (w : Fin n → Int) (l : Literal) : Int := if l.2 then w l.1 else -w l.1

/-- The condition that the second literal weighs at most `spread` more than the first. -/
structure Link where
  first : Literal
  second : Literal
  spread : Nat

theorem sum_single (i : Fin n) (k : Int) : sum (fun j => if j = i then k else 0) = k := by
  have counted (l : List (Fin n)) : (l.map fun j => if j = i then k else 0).sum = l.count i * k := by
    induction l with
    | nil => simp
    | cons j rest ih => by_cases same : j = i <;> simp [same, ih, Int.add_mul, Int.add_comm]
  simp [sum, counted, (List.nodup_finRange n).count]

/-- Two sums whose terms differ in only two places. -/
theorem sum_change {a b : Fin n} (apart : a ≠ b) (g h : Fin n → Int) (rest : ∀ i, i ≠ a → i ≠ b → h i = g i) :
    sum h = sum g + (h a - g a) + (h b - g b) := by
  rw [← sum_single a (h a - g a), ← sum_single b (h b - g b), ← sum_add, ← sum_add]
  congr; funext i; grind

def Link.inequality (l : Link) : Inequality :=
  ⟨fun i => (if i = l.first.1 then weight (fun _ => 1) l.first else 0) +
    (if i = l.second.1 then -weight (fun _ => 1) l.second else 0), 0, l.spread⟩

theorem Link.value_eq (l : Link) (w : Fin n → Int) (T : Int) :
    l.inequality.value w T = weight w l.first - weight w l.second + l.spread := by
  have terms : (fun i => l.inequality.a i * w i) = fun i =>
      (if i = l.first.1 then weight w l.first else 0) + (if i = l.second.1 then -weight w l.second else 0) := by
    funext i; simp only [Link.inequality, weight]; grind
  rw [Inequality.value, terms, sum_add, sum_single, sum_single]
  simp only [Link.inequality]; omega

/-- A branch has the cases `a.w + t T ≤ floor` and `a.w + t T ≥ floor + 1`. A leaf has multipliers on points, and one
for each inequality that is known there. -/
inductive Tree
  | branch (a : List Int) (t floor : Int) (below above : Tree)
  | leaf (points : Sides) (multipliers : List Nat)

/-- Whether every leaf adds up to an inequality that `isAbsurd` rejects. -/
def Tree.closes (isAbsurd : Inequality → Bool) : Tree → List Inequality → Bool
  | leaf points multipliers, known => points.areRight && isAbsurd (total (points.parts ++ multipliers.zip known))
  | branch a t floor below above, known =>
    below.closes isAbsurd (known ++ [⟨fun i => -1 * vector a i, -t, floor⟩]) &&
    above.closes isAbsurd (known ++ [⟨vector a, t, -floor - 1⟩])

theorem Tree.refute {w : Fin n → Int} {T : Int} {isAbsurd : Inequality → Bool} (realizes : Realizes w T)
    (absurd : ∀ q, isAbsurd q → q.value w T < 0) (tree : Tree) :
    ∀ known, (∀ q ∈ known, 0 ≤ q.value w T) → ¬ tree.closes isAbsurd known := by
  induction tree with
  | leaf points multipliers =>
    intro known each closes
    rw [Tree.closes, Bool.and_eq_true] at closes
    refine Int.not_le.mpr (absurd _ closes.2) (total_holds _ fun part member => ?_)
    rcases List.mem_append.mp member with member | member
    · exact Sides.parts_hold realizes closes.1 part member
    · exact each _ (List.of_mem_zip (a := part.1) member).2
  | branch a t floor below above ihBelow ihAbove =>
    intro known each closes
    rw [Tree.closes, Bool.and_eq_true] at closes
    have extend (q : Inequality) (holds : 0 ≤ q.value w T) : ∀ p ∈ known ++ [q], 0 ≤ p.value w T := by grind
    by_cases side : sum (fun i => vector a i * w i) + t * T ≤ floor
    · refine ihBelow _ (extend _ ?_) closes.1
      simp only [Inequality.value, Int.mul_assoc, sum_mul, Int.neg_mul t]; omega
    · refine ihAbove _ (extend _ ?_) closes.2
      simp only [Inequality.value]; omega

/-- The weights after one unit has moved from literal `b` to literal `a`, and the threshold that goes with them. -/
def moved (w : Fin n → Int) (a b : Literal) : Fin n → Int := fun i =>
  if i = a.1 then w i + weight (fun _ => 1) a else if i = b.1 then w i - weight (fun _ => 1) b else w i

def movedThreshold (T : Int) (a b : Literal) : Int := T - (if a.2 then 0 else 1) + (if b.2 then 0 else 1)

theorem mul_le_of_natAbs (a w : Int) {k m : Int} (left : a.natAbs ≤ k) (right : w.natAbs ≤ m) : a * w ≤ k * m := by
  have product : ((a * w).natAbs : Int) ≤ k * m := by
    rw [Int.natAbs_mul, Int.natCast_mul]; exact Int.mul_le_mul left right (by omega) (by omega)
  omega

