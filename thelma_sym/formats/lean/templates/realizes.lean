/-- The weighted sum `w.x`. -/
def dot (w : Fin n → Int) (x : Point) : Int := sum fun i => if x i then w i else 0

/-- The weights `w` and the threshold `T` realize `f`.

Integers lose nothing. Real weights that realize `f` solve finitely many linear inequalities with integer coefficients.
Such a system then has a rational solution, and a positive multiple of that is an integer solution. -/
def Realizes (w : Fin n → Int) (T : Int) : Prop := ∀ x, defined x → (f x ↔ T ≤ dot w x)

/-- The weights in a list, in the order of the inputs. -/
def vector (entries : List Int) : Fin n → Int := fun i => entries.getD i 0

-- The proof.

theorem sum_le {g h : Fin n → Int} (each : ∀ i, g i ≤ h i) : sum g ≤ sum h := by
  unfold sum
  induction List.finRange n with
  | nil => simp
  | cons i rest ih => have := each i; simp only [List.map_cons, List.sum_cons]; omega

theorem sum_add (g h : Fin n → Int) : sum (fun i => g i + h i) = sum g + sum h := by
  unfold sum
  induction List.finRange n with
  | nil => simp
  | cons i rest ih => simp only [List.map_cons, List.sum_cons]; omega

theorem sum_mul (k : Int) (g : Fin n → Int) : sum (fun i => k * g i) = k * sum g := by
  unfold sum
  induction List.finRange n with
  | nil => simp
  | cons i rest ih => simp only [List.map_cons, List.sum_cons, ih, Int.mul_add]

theorem sum_zero : sum (fun _ => 0) = 0 := by simpa using sum_mul 0 fun _ => 0

/-- The inequality `a.w + t T + c ≥ 0`. -/
structure Inequality where
  a : Fin n → Int
  t : Int
  c : Int

def Inequality.value (q : Inequality) (w : Fin n → Int) (T : Int) : Int := sum (fun i => q.a i * w i) + q.t * T + q.c

/-- The sum of inequalities, each with its multiplier. -/
def total : List (Nat × Inequality) → Inequality
  | [] => ⟨fun _ => 0, 0, 0⟩
  | (k, q) :: rest => ⟨fun i => k * q.a i + (total rest).a i, k * q.t + (total rest).t, k * q.c + (total rest).c⟩

theorem total_holds {w : Fin n → Int} {T : Int} :
    ∀ parts : List (Nat × Inequality), (∀ part ∈ parts, 0 ≤ part.2.value w T) → 0 ≤ (total parts).value w T
  | [], _ => by simp [total, Inequality.value, sum_zero]
  | (k, q) :: rest, each => by
    have others := total_holds rest fun part member => each part (List.mem_cons_of_mem _ member)
    have first : 0 ≤ k * q.value w T := Int.mul_nonneg (by omega) (each (k, q) List.mem_cons_self)
    simp only [total, Inequality.value, Int.add_mul, Int.mul_add, Int.mul_assoc, sum_add, sum_mul] at *
    omega

/-- What a point demands: `w.x - T ≥ 0` if it is true, and `T - w.x - 1 ≥ 0` if it is false. -/
def demand (value : Bool) (x : Point) : Inequality :=
  if value then ⟨fun i => if x i then 1 else 0, -1, 0⟩ else ⟨fun i => if x i then -1 else 0, 1, -1⟩

theorem demand_holds {w : Fin n → Int} {T : Int} (x : Point) (value : Bool) (fires : decide (T ≤ dot w x) = value) :
    0 ≤ (demand value x).value w T := by
  have scaled (k : Int) : sum (fun i => (if x i then k else 0) * w i) = k * dot w x := by
    rw [dot, ← sum_mul]; congr; funext i; split <;> simp
  cases value <;> simp [demand, Inequality.value, scaled] at fires ⊢ <;> omega

/-- True points and false points, each as a multiplier and its digits. -/
structure Sides where
  truePoints : List (Nat × Nat)
  falsePoints : List (Nat × Nat)

def Sides.areRight (s : Sides) : Bool :=
  s.truePoints.all (fun p => defined (point p.2) && f (point p.2)) &&
  s.falsePoints.all (fun p => defined (point p.2) && !f (point p.2))

def Sides.parts (s : Sides) : List (Nat × Inequality) :=
  s.truePoints.map (fun p => (p.1, demand true (point p.2))) ++
  s.falsePoints.map (fun p => (p.1, demand false (point p.2)))

theorem Sides.parts_of {w : Fin n → Int} {T : Int} (s : Sides) (ones : ∀ p ∈ s.truePoints, T ≤ dot w (point p.2))
    (zeros : ∀ p ∈ s.falsePoints, ¬ T ≤ dot w (point p.2)) : ∀ part ∈ s.parts, 0 ≤ part.2.value w T := by
  simp only [Sides.parts, List.mem_append, List.mem_map]
  rintro _ (⟨p, member, rfl⟩ | ⟨p, member, rfl⟩)
  · exact demand_holds (point p.2) true (decide_eq_true (ones p member))
  · exact demand_holds (point p.2) false (decide_eq_false (zeros p member))

theorem Sides.parts_hold {w : Fin n → Int} {T : Int} (realizes : Realizes w T) {s : Sides} (right : s.areRight) :
    ∀ part ∈ s.parts, 0 ≤ part.2.value w T := by
  simp only [Sides.areRight, Bool.and_eq_true, List.all_eq_true, Bool.not_eq_true'] at right
  refine s.parts_of (fun p member => ?_) fun p member => ?_
  · exact (realizes _ (right.1 p member).1).mp (right.1 p member).2
  · simp [← realizes _ (right.2 p member).1, (right.2 p member).2]

/-- Whether the demands of the points add up to `0 ≥ k` for a positive `k`. -/
def Sides.areObstruction (s : Sides) : Bool :=
  s.areRight && (List.finRange n).all (fun i => (total s.parts).a i == 0) &&
    (total s.parts).t == 0 && (total s.parts).c < 0

theorem Sides.areRight_of {s : Sides} (holds : s.areObstruction) : s.areRight := by
  simp only [Sides.areObstruction, Bool.and_eq_true] at holds
  exact holds.1.1.1

theorem Sides.absurd {s : Sides} (holds : s.areObstruction) (w : Fin n → Int) (T : Int) :
    ¬ ∀ part ∈ s.parts, 0 ≤ part.2.value w T := by
  intro each
  simp only [Sides.areObstruction, Bool.and_eq_true, List.all_eq_true, beq_iff_eq, decide_eq_true_eq] at holds
  obtain ⟨⟨⟨_, a⟩, t⟩, c⟩ := holds
  have value := total_holds _ each
  simp [Inequality.value, a _ (List.mem_finRange _), t, sum_zero] at value
  omega
