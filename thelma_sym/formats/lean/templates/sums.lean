-- The proof.

/-- If every term is at least `least`, then no term exceeds it by more than the sum exceeds `least` times their number. -/
theorem excess_le {g : Point → Int} {least : Int} (xs : List Point) (above : ∀ x ∈ xs, least ≤ g x) :
    0 ≤ (xs.map g).sum - xs.length * least ∧ ∀ x ∈ xs, g x - least ≤ (xs.map g).sum - xs.length * least := by
  induction xs with
  | nil => simp
  | cons x rest ih =>
    simp only [List.forall_mem_cons] at above ⊢
    obtain ⟨nonneg, each⟩ := ih above.2
    simp only [List.map_cons, List.sum_cons, List.length_cons, Int.natCast_succ, Int.add_mul]
    exact ⟨by omega, by omega, fun y member => by have := each y member; omega⟩

/-- All sums of `k` of these numbers, with repeats. -/
def sums (codes : List Int) : Nat → List Int
  | 0 => [0]
  | k + 1 => codes.flatMap fun code => (sums codes k).map (code + ·)

theorem mem_sums {g : Point → Int} {codes : List Int} (xs : List Point) (among : ∀ x ∈ xs, g x ∈ codes) :
    (xs.map g).sum ∈ sums codes xs.length := by
  induction xs with
  | nil => simp [sums]
  | cons x rest ih =>
    simp only [List.forall_mem_cons] at among
    exact List.mem_flatMap.mpr ⟨_, among.1, List.mem_map.mpr ⟨_, ih among.2, rfl⟩⟩

/-- Under the weights `w`, both sides of an obstruction weigh the same, so a short one uses only points near the border.
The weights `code` turn each point into one number, and no sum of those near the border is on both sides. -/
theorem none_shorter (w code : Fin n → Int) (lightest heaviest : Int) (trueCodes falseCodes : List Int) {lower : Nat}
    (overlap : lightest ≤ heaviest)
    (near : everyPoint fun x =>
      let excess := if f x then dot w x - lightest else heaviest - dot w x
      0 ≤ excess && ((lower - 1) * (heaviest - lightest) < excess ||
        (if f x then trueCodes else falseCodes).contains (dot code x)))
    (apart : ∀ k < lower, 0 < k → ∀ s ∈ sums trueCodes k, s ∉ sums falseCodes k)
    (xs ys : List Point) (holds : IsObstruction xs ys) : lower ≤ xs.length := by
  have ⟨positive, same, ones, zeros, _⟩ := holds
  refine Nat.not_lt.mp fun short => ?_
  have hx (x) (member : x ∈ xs) := everyPoint_sound near x (ones x member).1
  have hy (y) (member : y ∈ ys) := everyPoint_sound near y (zeros y member).1
  simp +contextual [fun x member => (ones x member).2] at hx
  simp +contextual [fun y member => (zeros y member).2] at hy
  have up := excess_le xs fun x member => (hx x member).1
  have down := excess_le (g := fun y => -dot w y) (least := -heaviest) ys fun y member => by have := (hy y member).1; omega
  have negated : (ys.map fun y => -dot w y).sum = -(ys.map (dot w)).sum := by
    clear down hy zeros same holds
    induction ys <;> simp [*, Int.neg_add]
  rw [negated, ← holds.balanced w, ← same, Int.mul_neg] at down
  have room : xs.length * (heaviest - lightest) ≤ (lower - 1) * (heaviest - lightest) :=
    Int.mul_le_mul_of_nonneg_right (by omega) (by omega)
  rw [Int.mul_sub xs.length] at room
  refine apart _ short positive _ (mem_sums (g := dot code) xs fun x member => (hx x member).2.resolve_left ?_) ?_
  · have := up.2 x member; omega
  · rw [holds.balanced code, same]
    exact mem_sums ys fun y member => (hy y member).2.resolve_left (by have := down.2 y member; omega)

theorem lower_bound : ∀ xs ys, IsObstruction xs ys → $lower ≤ xs.length :=
  none_shorter (vector $weights) (fun i => $lower ^ (n - 1 - i)) ($lightest) ($heaviest)
    $true_codes
    $false_codes
    (by decide +kernel) (by decide +kernel) (by decide +kernel)
