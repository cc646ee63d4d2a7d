/-- A threshold element is its weights and its threshold. -/
abbrev Element := (Fin n → Int) × Int

def fires (e : Element) (x : Point) : Bool := e.2 ≤ dot e.1 x

/-- The $gate of these hidden elements is `f`. Integer weights lose nothing here either, element by element. -/
def Computes (hidden : List Element) : Prop := ∀ x, defined x → f x = hidden.$quantifier fun e => fires e x

-- The proof.

/-- The output of a hidden element that settles the output of the gate. -/
def decisive : Bool := $decisive

theorem decisive_iff {hidden : List Element} (computes : Computes hidden) {x : Point} (known : defined x) :
    f x = decisive ↔ ∃ e ∈ hidden, fires e x = decisive := by
  rw [computes x known, decisive]; simp

/-- The points of an obstruction that no hidden element can all take. -/
def Sides.group (s : Sides) : List (Nat × Nat) := if decisive then s.truePoints else s.falsePoints

theorem Sides.not_taken {s : Sides} (holds : s.areObstruction) {hidden : List Element} (computes : Computes hidden)
    {e : Element} (member : e ∈ hidden) : ¬ ∀ p ∈ s.group, fires e (point p.2) = decisive := by
  intro takes
  have right := s.areRight_of holds
  simp only [Sides.areRight, Bool.and_eq_true, List.all_eq_true, Bool.not_eq_true'] at right
  have agrees (x : Point) (known : defined x) : fires e x = decisive → f x = decisive :=
    fun same => (decisive_iff computes known).mpr ⟨e, member, same⟩
  refine Sides.absurd holds e.1 e.2 (s.parts_of (fun p listed => ?_) fun p listed => ?_)
  · have := agrees _ (right.1 p listed).1; have := (right.1 p listed).2; have := takes p
    simp only [Sides.group, fires] at *; cases decisive <;> grind
  · have := agrees _ (right.2 p listed).1; have := (right.2 p listed).2; have := takes p
    simp only [Sides.group, fires] at *; cases decisive <;> grind

/-- Whether the points can join these classes and `spare` new ones, so that none completes one of its groups. -/
def canShare : List (Nat × List Sides) → List (List Nat) → Nat → Bool
  | [], _, _ => true
  | (p, groups) :: rest, classes, spare =>
    (classes.any fun c => groups.all (fun s => !s.group.all fun q => (p :: c).contains q.2) &&
      canShare rest ((p :: c) :: classes.erase c) spare) ||
    (spare != 0 && canShare rest ([p] :: classes) (spare - 1))

theorem canShare_of {α : Type} [DecidableEq α] (colour : Nat → α) (entries : List (Nat × List Sides)) :
    (∀ entry ∈ entries, ∀ s ∈ entry.2, ¬ ∀ q ∈ s.group, colour q.2 = colour entry.1) →
    ∀ (classes : List (List Nat)) (unused : List α) (spare : Nat), unused.length ≤ spare →
    (∀ c ∈ classes, ∀ p ∈ c, ∀ q ∈ c, colour p = colour q) →
    (∀ entry ∈ entries, (∃ c ∈ classes, ∃ q ∈ c, colour q = colour entry.1) ∨ colour entry.1 ∈ unused) →
    canShare entries classes spare := by
  induction entries with
  | nil => simp [canShare]
  | cons entry rest ih =>
    obtain ⟨p, groups⟩ := entry
    intro proper classes unused spare few plain placed
    simp only [List.forall_mem_cons] at proper placed
    simp only [canShare, Bool.or_eq_true, Bool.and_eq_true, List.any_eq_true]
    rcases placed.1 with ⟨c, member, q, inside, same⟩ | fresh
    · have all : ∀ r ∈ p :: c, colour r = colour p :=
        List.forall_mem_cons.mpr ⟨rfl, fun r within => (plain c member r within q inside).trans same⟩
      refine .inl ⟨c, member, ?_, ih proper.2 _ unused spare few ?_ fun entry later => (placed.2 entry later).imp_left ?_⟩
      · refine List.all_eq_true.mpr fun s listed => ?_
        rw [Bool.not_eq_true', ← Bool.not_eq_true, List.all_eq_true]
        exact fun whole => proper.1 s listed fun r within => all _ (List.contains_iff_mem.mp (whole r within))
      · exact List.forall_mem_cons.mpr ⟨fun a ha b hb => (all a ha).trans (all b hb).symm,
          fun d within => plain d (List.mem_of_mem_erase within)⟩
      · rintro ⟨d, within, r, listed, equal⟩
        by_cases changed : d = c
        · exact ⟨_, List.mem_cons_self, r, List.mem_cons_of_mem _ (changed ▸ listed), equal⟩
        · exact ⟨d, List.mem_cons_of_mem _ ((List.mem_erase_of_ne changed).mpr within), r, listed, equal⟩
    · have := List.length_pos_of_mem fresh
      refine .inr ⟨by simp; omega, ih proper.2 _ (unused.erase (colour p)) _ ?_ (by simpa using plain) fun entry later => ?_⟩
      · rw [List.length_erase_of_mem fresh]; omega
      · by_cases same : colour entry.1 = colour p
        · exact .inl ⟨_, List.mem_cons_self, p, List.mem_cons_self, same.symm⟩
        · exact (placed.2 entry later).imp (fun ⟨d, within, more⟩ => ⟨d, List.mem_cons_of_mem _ within, more⟩)
            (List.mem_erase_of_ne same).mpr

/-- Each point gets a hidden element that takes it. That shares the points out, which the search shows impossible. -/
theorem needs {entries : List (Nat × List Sides)} {lower : Nat}
    (right : entries.all fun entry => defined (point entry.1) && f (point entry.1) == decisive &&
      entry.2.all fun s => s.areObstruction && s.group.all fun q => entries.any (·.1 == q.2))
    (stuck : lower = 0 ∨ canShare entries [] (lower - 1) = false) (hidden : List Element) (computes : Computes hidden) :
    lower ≤ hidden.length := by
  classical
  simp only [List.all_eq_true, List.any_eq_true, Bool.and_eq_true, beq_iff_eq] at right
  let colour (p : Nat) : Element := Classical.epsilon fun e => e ∈ hidden ∧ fires e (point p) = decisive
  have takes (entry) (listed : entry ∈ entries) : colour entry.1 ∈ hidden ∧ fires (colour entry.1) (point entry.1) = decisive :=
    Classical.epsilon_spec ((decisive_iff computes (right entry listed).1.1).mp (right entry listed).1.2)
  refine Nat.not_lt.mp fun few => stuck.elim (by omega) (Bool.eq_false_iff.mp · ?_)
  refine canShare_of colour entries (fun entry listed s member plain => ?_) [] hidden _ (by omega) nofun
    fun entry listed => .inr (takes entry listed).1
  obtain ⟨holds, among⟩ := (right entry listed).2 s member
  refine Sides.not_taken holds computes (takes entry listed).1 fun q within => ?_
  obtain ⟨other, present, same⟩ := among q within
  rw [← plain q within, ← same]
  exact (takes other present).2

def Table.network (hidden : List Element) : Table fun x => hidden.$quantifier fun e => fires e x :=
  Table.$quantifier (fun e : Element => Table.element e.1 e.2) hidden

$groups

/-- The points to be shared out, each with the obstructions whose group it completes. -/
def entries : List (Nat × List Sides) := $entries

def witness : List Element := $network

/-- Under $gate, $upper hidden elements are enough, and fewer than $lower are not. -/
theorem fewest_elements :
    (∃ hidden : List Element, Computes hidden ∧ hidden.length = $upper) ∧
    ∀ hidden : List Element, Computes hidden → $lower ≤ hidden.length :=
  ⟨⟨witness, (Table.network witness).agrees (by decide +kernel), by decide +kernel⟩,
    needs (entries := entries) (by decide +kernel) (by decide +kernel)⟩
