-- The proof.

/-- The truth table of `g` as one number, so that the kernel computes on all points at once. -/
structure Table (g : Point → Bool) where
  bits : Nat
  spec : ∀ x, HasPlace x → bits.testBit (place x) = g x

def Table.const (value : Bool) : Table fun _ => value :=
  ⟨bif value then 2 ^ size - 1 else 0, fun x known => by cases value <;> simp [place_lt known]⟩

def Table.input (i : Fin n) : Table fun x => x i := ⟨column i, column_spec i⟩

variable {g h : Point → Bool} in
def Table.and (s : Table g) (t : Table h) : Table fun x => g x && h x :=
  ⟨s.bits &&& t.bits, fun x known => by rw [Nat.testBit_and, s.spec x known, t.spec x known]⟩

variable {g h : Point → Bool} in
def Table.or (s : Table g) (t : Table h) : Table fun x => g x || h x :=
  ⟨s.bits ||| t.bits, fun x known => by rw [Nat.testBit_or, s.spec x known, t.spec x known]⟩

variable {g h : Point → Bool} in
def Table.xor (s : Table g) (t : Table h) : Table fun x => g x ^^ h x :=
  ⟨s.bits ^^^ t.bits, fun x known => by rw [Nat.testBit_xor, s.spec x known, t.spec x known]⟩

def Table.congr {g h : Point → Bool} (t : Table g) (same : ∀ x, g x = h x) : Table h :=
  ⟨t.bits, fun x known => (t.spec x known).trans (same x)⟩

def Table.not {g : Point → Bool} (t : Table g) : Table fun x => !g x := ((Table.const true).xor t).congr (by simp)

def Table.all {α : Type} {g : α → Point → Bool} (t : ∀ a, Table (g a)) : ∀ l : List α, Table fun x => l.all (g · x)
  | [] => Table.const true
  | a :: rest => (t a).and (Table.all t rest)

def Table.any {α : Type} {g : α → Point → Bool} (t : ∀ a, Table (g a)) : ∀ l : List α, Table fun x => l.any (g · x)
  | [] => Table.const false
  | a :: rest => (t a).or (Table.any t rest)

/-- The sum of the weights of those tables that have a 1 in place `k`. -/
def weighed (terms : List (Int × Nat)) (k : Nat) : Int := (terms.map fun t => if t.2.testBit k then t.1 else 0).sum

/-- Terms for half the sum, rounded down. The odd ones go through half adders, and their carries become terms. -/
def halved : List (Int × Nat) → Nat → List (Int × Nat)
  | [], _ => []
  | (w, t) :: rest, pending =>
    bif w == 0 then halved rest pending else
    bif w % 2 == 0 then (w / 2, t) :: halved rest pending else
    (w / 2, t) :: (1, pending &&& t) :: halved rest (pending ^^^ t)

theorem weighed_halved (k : Nat) (terms : List (Int × Nat)) :
    ∀ pending, weighed (halved terms pending) k = (weighed terms k + if pending.testBit k then 1 else 0) / 2 := by
  induction terms with
  | nil => intro pending; simp only [halved, weighed, List.map_nil, List.sum_nil]; split <;> rfl
  | cons term rest ih =>
    intro pending
    have same := ih pending
    have changed := ih (pending ^^^ term.2)
    obtain ⟨w, t⟩ := term
    simp only [halved, cond_eq_ite, beq_iff_eq, weighed, Nat.testBit_xor] at same changed ⊢
    by_cases zero : w = 0 <;> by_cases even : w % 2 = 0 <;> cases hp : pending.testBit k <;> cases ht : t.testBit k <;>
      simp only [zero, even, ↓reduceIte, List.map_cons, List.sum_cons, Nat.testBit_and, hp, ht, Bool.and_self,
        Bool.and_true, Bool.and_false, Bool.xor_self, Bool.xor_true, Bool.xor_false, Bool.not_false,
        Bool.false_eq_true] at same changed ⊢ <;> omega

/-- Where the sum is negative, if it has at most so many binary digits: its sign digit in two's complement. -/
def negative : Nat → List (Int × Nat) → Nat
  | 0, terms => terms.foldr (fun t rest => bif t.1 % 2 == 0 then rest else t.2 ^^^ rest) 0
  | digits + 1, terms => negative digits (halved terms 0)

theorem negative_spec (k digits : Nat) : ∀ terms, -(2 ^ digits : Nat) ≤ weighed terms k → weighed terms k < (2 ^ digits : Nat) →
    ((negative digits terms).testBit k ↔ weighed terms k < 0) := by
  induction digits with
  | zero =>
    intro terms low high
    have parity : (negative 0 terms).testBit k ↔ weighed terms k % 2 = 1 := by
      clear low high
      induction terms with
      | nil => simp [negative, weighed]
      | cons t rest ih =>
        simp only [negative, weighed, List.foldr_cons, List.map_cons, List.sum_cons, cond_eq_ite, beq_iff_eq] at ih ⊢
        split <;> grind
    rw [parity]; omega
  | succ digits ih =>
    intro terms low high
    have half : weighed (halved terms 0) k = weighed terms k / 2 := by simpa using weighed_halved k terms 0
    rw [negative, ih _ (by omega) (by omega)]; omega

/-- The tables of weighted arguments. -/
structure Tables (arguments : Point → List (Int × Bool)) where
  terms : List (Int × Nat)
  spec : ∀ x, HasPlace x → arguments x = terms.map fun t => (t.1, t.2.testBit (place x))

def Tables.nil : Tables fun _ => [] := ⟨[], fun _ _ => rfl⟩

def Tables.cons {g : Point → Bool} {others : Point → List (Int × Bool)} (w : Int) (t : Table g) (rest : Tables others) :
    Tables fun x => (w, g x) :: others x :=
  ⟨(w, t.bits) :: rest.terms, fun x known => by rw [List.map_cons, t.spec x known, rest.spec x known]⟩

def Tables.map {α : Type} {g : α → Point → Bool} (w : α → Int) (t : ∀ a, Table (g a)) (l : List α) :
    Tables fun x => l.map fun a => (w a, g a x) :=
  ⟨l.map fun a => (w a, (t a).bits), fun x known => by simp [(t _).spec x known]⟩

def Table.linear {arguments : Point → List (Int × Bool)} (T : Int) (given : Tables arguments) :
    Table fun x => atLeast T (arguments x) :=
  let terms : List (Int × Nat) := (Tables.cons (-T) (Table.const true) given).terms
  let below : Table fun x => !atLeast T (arguments x) :=
    ⟨negative ((terms.map fun t : Int × Nat => t.1.natAbs).sum.log2 + 1) terms, fun x known => by
      have small : (weighed terms (place x)).natAbs ≤ (terms.map fun t : Int × Nat => t.1.natAbs).sum := by
        generalize terms = l
        induction l with
        | nil => simp [weighed]
        | cons t rest ih => simp only [weighed, List.map_cons, List.sum_cons] at ih ⊢; split <;> omega
      have digits := Nat.lt_log2_self (n := (terms.map fun t : Int × Nat => t.1.natAbs).sum)
      rw [Bool.eq_iff_iff, negative_spec _ _ _ (by omega) (by omega)]
      simp [terms, Tables.cons, weighed, atLeast, (Table.const true).spec x known, given.spec x known, Function.comp_def]
      omega⟩
  below.not.congr (by simp)

$tables

/-- A function agrees with `f` if their tables differ nowhere among the defined points. -/
theorem Table.agrees {g : Point → Bool} (t : Table g) (holds : (defined_table.and (f_table.xor t)).bits = 0) (x : Point)
    (known : defined x) : f x = g x := by
  simpa [holds, known] using ((defined_table.and (f_table.xor t)).spec x (hasPlace known)).symm
