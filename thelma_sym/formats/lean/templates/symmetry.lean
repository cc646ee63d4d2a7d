-- The proof.

/-- If some realization `v` gives two literals equal weights, then `f` is symmetric in them. In any realization, one
unit can then move from the heavier to the lighter: each sum lies between the old ones at `x` and its mirror image. -/
theorem realizes_moved (isTotal : ∀ x, defined x) {v w : Fin n → Int} {S T : Int} {a b : Literal}
    (even : Realizes v S) (equal : weight v a = weight v b) (apart : a.1 ≠ b.1)
    (realizes : Realizes w T) (lighter : weight w a < weight w b) : Realizes (moved w a b) (movedThreshold T a b) := by
  intro x _
  obtain ⟨y, mirror⟩ : ∃ y : Point, y = fun i => if i = a.1 ∨ i = b.1 then !x i else x i := ⟨_, rfl⟩
  have mirrored (u : Fin n → Int) :
      dot u y = dot u x + (if x a.1 then -u a.1 else u a.1) + (if x b.1 then -u b.1 else u b.1) := by
    rw [dot, dot, sum_change apart (fun i => if x i then u i else 0) _ (by simp +contextual [mirror])]
    grind
  have changed : dot (moved w a b) x = dot w x + (if x a.1 then weight (fun _ => 1) a else 0) -
      (if x b.1 then weight (fun _ => 1) b else 0) := by
    rw [dot, dot, sum_change apart (fun i => if x i then w i else 0) _ (by simp +contextual [moved])]
    simp only [moved]; grind
  have same : (S ≤ dot v x ↔ T ≤ dot w x) ∧ (S ≤ dot v y ↔ T ≤ dot w y) :=
    ⟨(even x (isTotal x)).symm.trans (realizes x (isTotal x)), (even y (isTotal y)).symm.trans (realizes y (isTotal y))⟩
  rw [realizes x (isTotal x), changed]
  rw [mirrored, mirrored] at same
  obtain ⟨i, first⟩ := a
  obtain ⟨j, second⟩ := b
  cases first <;> cases second <;> cases xi : x i <;> cases xj : x j <;>
    simp [weight, movedThreshold, xi, xj] at equal lighter same ⊢ <;> omega

/-- A measure that falls with every move that mends a link. The `rank` orders the literals of each class. -/
def unevenness (rank w : Fin n → Int) : Int := sum fun i => (n * w i + rank i) * (n * w i + rank i)

theorem unevenness_moved {rank w : Fin n → Int} {l : Link} (apart : l.first.1 ≠ l.second.1)
    (ranked : weight rank l.first - weight rank l.second < n * l.spread)
    (broken : weight w l.first + l.spread < weight w l.second) :
    unevenness rank (moved w l.first l.second) < unevenness rank w := by
  have positive : (0 : Int) < n := by have := l.first.1.isLt; omega
  have gap : n * l.spread ≤ n * (weight w l.second - weight w l.first - 1) :=
    Int.mul_le_mul_of_nonneg_left (by omega) (by omega)
  have gain := Int.mul_pos positive (Int.sub_pos.mpr (Int.lt_of_lt_of_le ranked gap))
  rw [unevenness, unevenness,
    sum_change apart (fun i => (n * w i + rank i) * (n * w i + rank i)) _ (by simp +contextual [moved])]
  obtain ⟨⟨i, first⟩, ⟨j, second⟩, spread⟩ := l
  generalize (n : Int) = m at gain ⊢
  cases first <;> cases second <;> simp [moved, weight, apart.symm] at gain ⊢ <;> grind

/-- A lower bound for weights that meet the conditions of symmetric links holds for all weights. -/
theorem without_links (isTotal : ∀ x, defined x) {v : Fin n → Int} {S lower : Int} (even : Realizes v S)
    (rank : Fin n → Int) {links : List Link}
    (symmetric : ∀ l ∈ links, l.first.1 ≠ l.second.1 ∧ weight v l.first = weight v l.second ∧
      weight rank l.first - weight rank l.second < n * l.spread)
    (bound : ∀ {w T}, Realizes w T → (∀ l ∈ links, weight w l.second ≤ weight w l.first + l.spread) → lower ≤ cost w T)
    (w : Fin n → Int) (T : Int) (realizes : Realizes w T) : lower ≤ cost w T := by
  induction measure : (unevenness rank w).toNat using Nat.strongRecOn generalizing w T with
  | ind _ ih =>
    refine Int.not_lt.mp fun cheap => Int.not_le.mpr cheap (bound realizes fun l member => Int.not_lt.mp fun broken => ?_)
    obtain ⟨apart, equal, ranked⟩ := symmetric l member
    have lighter : weight w l.first < weight w l.second := by omega
    have falls := unevenness_moved apart ranked broken
    have nonneg : 0 ≤ unevenness rank (moved w l.first l.second) :=
      sum_zero ▸ sum_le fun i => Int.natAbs_mul_self ▸ Int.natCast_nonneg _
    have := ih _ (by omega) _ _ (realizes_moved isTotal even equal apart realizes lighter) rfl
    have := cost_moved T apart lighter
    omega

theorem even_realizes : Realizes (vector $even_weights) ($even_threshold) := $even_proof

theorem lower_bound : ∀ w T, Realizes w T → $lower ≤ cost w T :=
  without_links (fun _ => rfl) even_realizes (vector $ranks) (by decide +kernel) linked_bound
