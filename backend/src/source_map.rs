//! What a debugger must know of one function: where its code came from, and where its variables are.

use cranelift_codegen::CompiledCode;
use cranelift_codegen::ir::{SourceLoc, StackSlot};
use glassc_lowering::ir::{LocalId, Span};

/// Numbers the blocks that declare variables. The function's own is 0.
pub(crate) type ScopeId = usize;

/// Taken during translation, in Cranelift's terms.
pub(crate) struct Notes {
    /// A [`SourceLoc`] is an index into this.
    positions: Vec<(Span, ScopeId)>,
    parents: Vec<ScopeId>,
    scope: ScopeId,
    homes: Vec<(Option<StackSlot>, Home)>,
}

pub(crate) struct SourceMap {
    /// In order of address. Each part lasts until the next, and the last until `end`.
    pub(crate) code: Vec<CodePart>,
    pub(crate) end: u32,
    /// The scope around each scope.
    pub(crate) parents: Vec<ScopeId>,
    pub(crate) homes: Vec<Home>,
}

pub(crate) struct CodePart {
    pub(crate) start: u32,
    pub(crate) span: Span,
    pub(crate) scope: ScopeId,
}

pub(crate) struct Home {
    pub(crate) local: LocalId,
    pub(crate) scope: ScopeId,
    /// From the frame pointer.
    pub(crate) offset: i64,
    /// For an over-aligned variable.
    pub(crate) round_down_to: Option<u64>,
}

impl Notes {
    pub(crate) fn new() -> Self {
        Self { positions: Vec::new(), parents: vec![0], scope: 0, homes: Vec::new() }
    }

    pub(crate) fn position(&mut self, span: Span) -> SourceLoc {
        self.positions.push((span, self.scope));
        SourceLoc::new(self.positions.len() as u32 - 1)
    }

    pub(crate) fn open_scope(&mut self) {
        self.parents.push(self.scope);
        self.scope = self.parents.len() - 1;
    }

    pub(crate) fn close_scope(&mut self) {
        self.scope = self.parents[self.scope];
    }

    /// `offset` is from the start of the slot or, without one, from the bottom of the frame.
    pub(crate) fn add_home(
        &mut self,
        local: LocalId,
        slot: Option<StackSlot>,
        offset: i64,
        round_down_to: Option<u64>,
    ) {
        self.homes.push((slot, Home { local, scope: self.scope, offset, round_down_to }));
    }

    pub(crate) fn resolve(self, compiled: &CompiledCode) -> SourceMap {
        let code = compiled.buffer.get_srclocs_sorted().iter().filter_map(|part| {
            let &(span, scope) = self.positions.get(part.loc.bits() as usize)?;
            Some(CodePart { start: part.start, span, scope })
        });
        let homes = self.homes.into_iter().filter_map(|(slot, home)| {
            let frame = compiled.buffer.frame_layout()?;
            let start = slot.map_or(0, |slot| frame.stackslots[slot].offset);
            let slot_offset = i64::from(start) - i64::from(frame.frame_to_fp_offset);
            Some(Home { offset: slot_offset + home.offset, ..home })
        });
        SourceMap {
            code: code.collect(),
            end: compiled.buffer.total_size(),
            parents: self.parents,
            homes: homes.collect(),
        }
    }
}
