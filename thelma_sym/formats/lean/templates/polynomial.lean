/-- A polynomial is a list of terms, each a coefficient and the inputs of a monomial. -/
abbrev Polynomial := List (Int × List (Fin n))

/-- The value of a polynomial at a point. -/
def valueAt (p : Polynomial) (x : Point) : Int := (p.map fun term => if term.2.all x then term.1 else 0).sum

/-- Each monomial has at most `k` inputs, in ascending order. None need occur twice, since `x * x = x` on 0 and 1. -/
def DegreeAtMost (k : Nat) (p : Polynomial) : Prop := ∀ term ∈ p, term.2.length ≤ k ∧ term.2.Sublist (List.finRange n)

/-- The polynomial is positive at the true points and negative at the false ones.

Integer coefficients lose nothing. Real ones with these signs solve finitely many strict linear inequalities. So do all
that are near enough, some of which are rational, and a positive multiple of those consists of integers. -/
def SignRepresents (p : Polynomial) : Prop := ∀ x, defined x → if f x then 0 < valueAt p x else valueAt p x < 0

-- The proof.

/-- Points as a signed multiplier and digits: positive for true points, and negative for false ones. -/
abbrev Signed := List (Int × Nat)

def areRight (points : Signed) : Bool :=
  points.all fun p => defined (point p.2) && if f (point p.2) then 0 < p.1 else p.1 < 0

/-- Whether the multipliers cancel on every monomial of at most so many of these inputs. -/
def cancels : List (Fin n) → Nat → Signed → Bool
  | [], _, points => (points.map (·.1)).sum == 0
  | i :: rest, k, points =>
    cancels rest k points && (k == 0 || cancels rest (k - 1) (points.filter fun p => point p.2 i))

theorem cancels_sound {monomial inputs : List (Fin n)} (within : monomial.Sublist inputs) (c : Int) :
    ∀ k points, monomial.length ≤ k → cancels inputs k points →
      (points.map fun p => p.1 * if monomial.all (point p.2) then c else 0).sum = 0 := by
  induction within with
  | slnil =>
    intro k points _ holds
    have scaled : (points.map fun p => p.1 * c).sum = (points.map (·.1)).sum * c := by
      clear holds; induction points <;> simp [*, Int.add_mul]
    simp_all [cancels]
  | cons i _ ih => exact fun k points short holds => ih k points short (Bool.and_eq_true _ _ ▸ holds).1
  | cons_cons i _ ih =>
    intro k points short holds
    simp only [cancels, Bool.and_eq_true, Bool.or_eq_true, beq_iff_eq, List.length_cons] at holds short
    refine Eq.trans ?_ (ih (k - 1) _ (by omega) (holds.2.resolve_left (by omega)))
    clear holds ih
    induction points with
    | nil => rfl
    | cons p rest ih => cases on : point p.2 i <;> simp_all

/-- The weighted sum of a polynomial's values is 0 if the monomials cancel, and positive if it has the signs of `f`. -/
theorem refute {points : Signed} {k : Nat} (holds : !points.isEmpty && areRight points && cancels (List.finRange n) k points)
    (p : Polynomial) (low : DegreeAtMost k p) : ¬ SignRepresents p := by
  intro signs
  simp only [Bool.and_eq_true] at holds
  obtain ⟨⟨nonempty, right⟩, balanced⟩ := holds
  have zero : (points.map fun q => q.1 * valueAt p (point q.2)).sum = 0 := by
    clear signs nonempty right
    induction p with
    | nil => clear balanced; induction points <;> simp_all [valueAt]
    | cons term rest ih =>
      obtain ⟨first, others⟩ := List.forall_mem_cons.mp low
      have parts := cancels_sound first.2 term.1 k points first.1 balanced
      refine Eq.trans ?_ (show _ + _ = (0 : Int) from congr (congrArg _ parts) (ih others))
      clear parts ih balanced
      induction points with
      | nil => rfl
      | cons q more ih => simp only [List.map_cons, List.sum_cons, valueAt, Int.mul_add] at ih ⊢; omega
  have positive : points.length ≤ (points.map fun q => q.1 * valueAt p (point q.2)).sum := by
    clear zero nonempty balanced
    induction points with
    | nil => simp
    | cons q more ih =>
      simp only [areRight, List.all_cons, Bool.and_eq_true] at right
      have sign := signs _ right.1.1
      have product : 0 < q.1 * valueAt p (point q.2) := by
        cases value : f (point q.2) <;> simp only [value] at sign right
        · exact Int.mul_pos_of_neg_of_neg (by simpa using right.1.2) (by simpa using sign)
        · exact Int.mul_pos (by simpa using right.1.2) (by simpa using sign)
      have := ih right.2
      simp only [List.map_cons, List.sum_cons, List.length_cons]; omega
  cases points with
  | nil => simp at nonempty
  | cons => rw [zero, List.length_cons] at positive; omega

def obstruction : Signed := $points

theorem degree_bound (k : Nat) (small : k < $lower) (p : Polynomial) (low : DegreeAtMost k p) : ¬ SignRepresents p :=
  have holds : 0 < $lower →
      !obstruction.isEmpty && areRight obstruction && cancels (List.finRange n) ($lower - 1) obstruction := by
    decide +kernel
  refute (holds (by omega)) p fun term member => ⟨by have := low term member; omega, (low term member).2⟩
