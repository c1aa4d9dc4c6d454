//! The bytes of an object that hold nothing, those inside its members included.

use std::cell::RefCell;

use glassc_frontend::program::{ClassId, Program};
use rustc_hash::FxHashMap;

use super::{Field, Part, PartKind, parts};

/// Between the members, at any depth of bases.
pub(super) fn between(parts: &[Part]) -> u64 {
    let of_part = |part: &Part| match &part.kind {
        PartKind::Padding => part.size,
        PartKind::Base(base) => between(&base.parts),
        PartKind::Field(_) | PartKind::Hidden { .. } => 0,
    };
    parts.iter().map(of_part).sum()
}

pub(super) struct Paddings<'p> {
    program: &'p Program,
    /// One class may be a member many times over.
    known: RefCell<FxHashMap<ClassId, u64>>,
}

impl<'p> Paddings<'p> {
    pub fn new(program: &'p Program) -> Self {
        Self { program, known: RefCell::default() }
    }

    /// Notes on each member how much padding it holds, and gives the sum.
    pub fn note_in_members(&self, parts: &mut [Part]) -> u64 {
        let mut sum = 0;
        for part in parts {
            match &mut part.kind {
                PartKind::Base(base) => sum += self.note_in_members(&mut base.parts),
                PartKind::Field(field) => {
                    let inside = self.in_member(field, part.size);
                    if inside > 0 && part.note.is_empty() {
                        part.note = format!("{inside} of its bytes {} padding", if inside == 1 { "is" } else { "are" });
                    }
                    sum += inside;
                }
                PartKind::Hidden { .. } | PartKind::Padding => {}
            }
        }
        sum
    }

    /// What one member of a union leaves unused, another may use.
    fn in_member(&self, field: &Field, size: u64) -> u64 {
        let program = self.program;
        let member = field.id.map(|id| &program[id]).filter(|member| !program[member.class].is_union());
        let Some(class) = member.and_then(|it| program.types.class(program.types.innermost_element(it.ty))) else {
            return 0;
        };
        let (whole, padding) = (program.layout(class).size.max(1), self.of_class(class));
        // A `[[no_unique_address]]` member gives up its tail.
        if size < whole { padding.saturating_sub(whole - size) } else { size / whole * padding }
    }

    fn of_class(&self, class: ClassId) -> u64 {
        if let Some(&known) = self.known.borrow().get(&class) {
            return known;
        }
        let mut parts = parts::of(self.program, class, &FxHashMap::default());
        let padding = between(&parts) + self.note_in_members(&mut parts);
        self.known.borrow_mut().insert(class, padding);
        padding
    }
}
