-- The proof.

/-- The sums of `k` of these numbers, with repeats, as the positions of the binary digits 1 of a number. -/
def sums (codes : List Nat) : Nat → Nat
  | 0 => 1
  | k + 1 => codes.foldr (fun code found => sums codes k <<< code ||| found) 0

theorem sums_succ (codes : List Nat) (k s : Nat) :
    (sums codes (k + 1)).testBit s ↔ ∃ code ∈ codes, code ≤ s ∧ (sums codes k).testBit (s - code) := by
  rw [sums]
  generalize sums codes k = shorter
  induction codes with
  | nil => simp
  | cons code rest ih => simp [Nat.testBit_shiftLeft, ih]

theorem mem_sums {g : Point → Int} {codes : List Nat} (xs : List Point)
    (among : ∀ x ∈ xs, 0 ≤ g x ∧ (sums codes 1).testBit (g x).toNat) :
    ∃ s : Nat, (xs.map g).sum = s ∧ (sums codes xs.length).testBit s := by
  induction xs with
  | nil => exact ⟨0, rfl, by simp [sums]⟩
  | cons x rest ih =>
    obtain ⟨⟨nonneg, first⟩, others⟩ := List.forall_mem_cons.mp among
    obtain ⟨s, total, found⟩ := ih others
    obtain ⟨code, listed, small, single⟩ := (sums_succ codes 0 _).mp first
    have := Nat.testBit_one_eq_true_iff_self_eq_zero.mp single
    exact ⟨s + code, by simp only [List.map_cons, List.sum_cons]; omega,
      (sums_succ ..).mpr ⟨code, listed, by omega, by simpa using found⟩⟩

/-- The weights `w` turn each point into a number, its code. The two sides of an obstruction have the same sum of codes,
and no sum of fewer than `lower` codes is on both sides. -/
theorem none_shorter (w : Fin n → Int) (trueCodes falseCodes : List Nat) {lower : Nat}
    (coded : everyPoint fun x =>
      0 ≤ dot w x && (bif f x then sums trueCodes 1 else sums falseCodes 1).testBit (dot w x).toNat)
    (apart : ∀ k < lower, 0 < k → sums trueCodes k &&& sums falseCodes k = 0)
    (xs ys : List Point) (holds : IsObstruction xs ys) : lower ≤ xs.length := by
  have ⟨positive, same, ones, zeros, _⟩ := holds
  refine Nat.not_lt.mp fun short => ?_
  obtain ⟨s, left, isTrue⟩ := mem_sums (g := dot w) (codes := trueCodes) xs fun x member => by
    simpa [(ones x member).2] using everyPoint_sound coded x (ones x member).1
  obtain ⟨t, right, isFalse⟩ := mem_sums (g := dot w) (codes := falseCodes) ys fun y member => by
    simpa [(zeros y member).2] using everyPoint_sound coded y (zeros y member).1
  obtain rfl : s = t := by have := holds.balanced w; omega
  have both := congrArg (·.testBit s) (apart _ short positive)
  rw [← same] at isFalse
  simp [isTrue, isFalse] at both

def trueCodes : List Nat := $true_codes
def falseCodes : List Nat := $false_codes

theorem lower_bound : ∀ xs ys, IsObstruction xs ys → $lower ≤ xs.length :=
  none_shorter (vector $weights) trueCodes falseCodes (by decide +kernel) (by decide +kernel)
