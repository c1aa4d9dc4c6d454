//! A function's language-specific data area: what `__gxx_personality_v0` reads to learn where an exception lands.
//!
//! It lists ranges of calls, each with a landing pad and a chain of actions. An action is a type to catch, or a
//! cleanup. An exception from a call that is not listed ends in `std::terminate`.

use cranelift_codegen::{FinalizedMachCallSite, FinalizedMachExceptionHandler};
use gimli::leb128::write::Leb128;
use glassc_lowering::ir::GlobalId;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// An entry of the type table is the distance to a pointer.
pub(crate) const INDIRECT_POINTER: gimli::DwEhPe =
    gimli::DwEhPe(gimli::DW_EH_PE_indirect.0 | gimli::DW_EH_PE_pcrel.0 | gimli::DW_EH_PE_sdata4.0);
const TYPE_ENTRY_SIZE: usize = 4;

/// The start of a chain of actions: one more than its offset in the action table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Action(pub(crate) u32);

impl Action {
    /// With a landing pad, this means that there are only cleanups.
    pub(crate) const NONE: Self = Self(0);
}

/// The selector that a landing pad receives when only a cleanup is to run.
pub(crate) const CLEANUP_SELECTOR: u32 = 0;

#[derive(Default)]
pub(crate) struct Actions {
    records: Vec<u8>,
    /// `None` is `catch (...)`.
    types: IndexSet<Option<GlobalId>, FxBuildHasher>,
}

pub(crate) struct ExceptTable {
    pub(crate) bytes: Vec<u8>,
    /// The offsets of the entries of the type table, which are yet to be relocated.
    pub(crate) types: Vec<(usize, GlobalId)>,
}

pub(crate) struct CallRange {
    start: u32,
    end: u32,
    landing_pad: u32,
    action: Action,
}

impl Actions {
    /// The number that a landing pad receives when a handler of this type has matched.
    pub(crate) fn selector(&mut self, type_info: Option<GlobalId>) -> u32 {
        self.types.insert_full(type_info).0 as u32 + 1
    }

    pub(crate) fn prepend(&mut self, selector: u32, next: Action) -> Action {
        let action = Action(self.records.len() as u32 + 1);
        self.records.extend(Leb128::signed(selector.into()).bytes());
        let distance = if next == Action::NONE { 0 } else { i64::from(next.0 - 1) - self.records.len() as i64 };
        self.records.extend(Leb128::signed(distance).bytes());
        action
    }

    pub(crate) fn finish(self, calls: &[CallRange]) -> ExceptTable {
        let mut call_sites = Vec::new();
        for range in calls {
            for field in [range.start, range.end - range.start, range.landing_pad, range.action.0] {
                call_sites.extend(Leb128::unsigned(field.into()).bytes());
            }
        }
        let call_sites_size = Leb128::unsigned(call_sites.len() as u64);
        let mut body = [&[gimli::DW_EH_PE_uleb128.0], call_sites_size.bytes(), &call_sites, &self.records].concat();
        body.resize(body.len() + TYPE_ENTRY_SIZE * self.types.len(), 0);

        let header = [gimli::DW_EH_PE_omit.0, INDIRECT_POINTER.0];
        let bytes = [&header, Leb128::unsigned(body.len() as u64).bytes(), &body].concat();
        // Selectors count backwards from the end of the type table.
        let entries = (1..).map(|selector| bytes.len() - TYPE_ENTRY_SIZE * selector);
        let types = self.types.iter().zip(entries).filter_map(|(&ty, offset)| Some((offset, ty?))).collect();
        ExceptTable { bytes, types }
    }
}

/// A `try_call` carries its action as its tag, or has no handler if it must not throw. Other calls let exceptions by.
pub(crate) fn call_ranges<'a>(calls: impl Iterator<Item = FinalizedMachCallSite<'a>>) -> Option<Vec<CallRange>> {
    let mut ranges: Vec<CallRange> = Vec::new();
    let mut is_needed = false;
    let mut after_gap = true;
    for call in calls {
        let is_try_call = call.frame_offset.is_some();
        is_needed |= is_try_call;
        let (landing_pad, action) = match call.exception_handlers {
            [FinalizedMachExceptionHandler::Tag(tag, offset)] => (*offset, Action(tag.as_u32())),
            _ if is_try_call => {
                after_gap = true;
                continue;
            }
            _ => (0, Action::NONE),
        };
        match ranges.last_mut() {
            Some(last) if !after_gap && (last.landing_pad, last.action) == (landing_pad, action) => {
                last.end = call.ret_addr;
            }
            _ => ranges.push(CallRange { start: call.ret_addr - 1, end: call.ret_addr, landing_pad, action }),
        }
        after_gap = false;
    }
    is_needed.then_some(ranges)
}
