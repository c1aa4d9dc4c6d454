//! Spares a small record the trip through the frame on its way into or out of a call.
//!
//! ```text
//! store pair, slot                    low = pair.lane(0)
//! low = load.f32 slot                 high = pair.lane(1)
//! high = load.f32 slot+4
//! ```
//!
//! Cranelift forwards only the very last store, only to a load of its type, and keeps the store.

use std::ops::Range;

use cranelift_codegen::Context;
use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::types::{F32, F32X4, F64, F64X2};
use cranelift_codegen::ir::{
    Block, Endianness, Function, Inst, InstBuilder, InstructionData, MemFlagsData, Opcode, StackSlot, Type, Value,
};
use cranelift_entity::{EntitySet, SecondaryMap};

use super::instructions::definition;

/// Bounding the stores that are remembered keeps the pass linear.
const STORE_LIMIT: usize = 12;

#[derive(Clone)]
struct Access {
    slot: StackSlot,
    bytes: Range<i64>,
    /// What is stored or loaded.
    value: Value,
}

pub(super) fn forward_stores(context: &mut Context) {
    let Context { func, cfg, domtree, .. } = context;
    let Some(shared) = shared_slots(func) else { return };
    let (mut all_stores, mut still_read) = (Vec::new(), EntitySet::new());
    let mut known_after = SecondaryMap::<Block, Vec<Access>>::new();
    for &block in domtree.cfg_rpo() {
        let only_source = cfg.pred_iter(block).next().filter(|_| cfg.pred_iter(block).nth(1).is_none());
        let mut known = only_source.map_or(Vec::new(), |source| known_after[source.block].clone());
        let mut cursor = FuncCursor::new(func).at_top(block);
        while let Some(inst) = cursor.next_inst() {
            let Some(access) = access(cursor.func, inst).filter(|it| !shared.contains(it.slot)) else { continue };
            if cursor.func.dfg.insts[inst].opcode() == Opcode::Store {
                all_stores.push((inst, access.slot));
                known.retain(|earlier| !earlier.overlaps(&access));
                known.drain(..known.len().saturating_sub(STORE_LIMIT));
                known.push(access);
            } else if let Some(value) = known.iter().find_map(|store| store.part(&mut cursor, &access)) {
                cursor.func.dfg.clear_results(inst);
                cursor.func.dfg.change_to_alias(access.value, value);
                cursor.remove_inst_and_step_back();
            } else {
                still_read.insert(access.slot);
            }
        }
        known_after[block] = known;
    }
    let unread = all_stores.into_iter().filter(|&(_, slot)| !still_read.contains(slot));
    unread.for_each(|(store, _)| func.layout.remove_inst(store));
    func.dfg.resolve_all_aliases();
}

/// Those whose address is used for more than an access. `None` if there is nothing to do, or something is volatile.
fn shared_slots(func: &Function) -> Option<EntitySet<StackSlot>> {
    func.sized_stack_slots.keys().next()?;
    let mut shared = EntitySet::new();
    for inst in func.layout.blocks().flat_map(|block| func.layout.block_insts(block)) {
        match func.dfg.insts[inst] {
            InstructionData::Load { opcode: Opcode::Load, .. } => {}
            InstructionData::Store { opcode: Opcode::Store, args: [value, _], .. } => {
                shared.extend(slot_address(func, value).map(|it| it.0));
            }
            other if other.opcode() == Opcode::SequencePoint => return None,
            _ => shared.extend(func.dfg.inst_values(inst).filter_map(|value| Some(slot_address(func, value)?.0))),
        }
    }
    Some(shared)
}

fn slot_address(func: &Function, address: Value) -> Option<(StackSlot, i64)> {
    match definition(func, address)? {
        InstructionData::StackAddr { stack_slot, offset, .. } => Some((stack_slot, offset.into())),
        _ => None,
    }
}

fn access(func: &Function, inst: Inst) -> Option<Access> {
    let (address, offset, value) = match func.dfg.insts[inst] {
        InstructionData::Load { opcode: Opcode::Load, arg, offset, .. } => (arg, offset, func.dfg.first_result(inst)),
        InstructionData::Store { opcode: Opcode::Store, args: [value, address], offset, .. } => {
            (address, offset, value)
        }
        _ => return None,
    };
    let (slot, start) = slot_address(func, address).map(|(slot, base)| (slot, base + i64::from(offset)))?;
    Some(Access { slot, bytes: start..start + i64::from(func.dfg.value_type(value).bytes()), value })
}

impl Access {
    fn overlaps(&self, other: &Self) -> bool {
        self.slot == other.slot && self.bytes.start < other.bytes.end && other.bytes.start < self.bytes.end
    }

    /// What a load finds, if this store has written all of it.
    fn part(&self, cursor: &mut FuncCursor, load: &Self) -> Option<Value> {
        let covers = self.slot == load.slot && self.bytes.start <= load.bytes.start && load.bytes.end <= self.bytes.end;
        let types: [Type; 2] = [self.value, load.value].map(|value| cursor.func.dfg.value_type(value));
        match (types, covers.then_some(load.bytes.start - self.bytes.start)?) {
            ([whole, part], _) if whole == part => Some(self.value),
            ([whole, part], offset) if whole.is_int() && part.is_int() => {
                let shifted = cursor.ins().ushr_imm_u(self.value, 8 * offset);
                Some(cursor.ins().ireduce(part, shifted))
            }
            ([whole, part], _) if whole.bits() == part.bits() && whole.bits() <= 64 => {
                Some(cursor.ins().bitcast(part, MemFlagsData::new(), self.value))
            }
            ([F64, F32], offset @ (0 | 4)) => {
                let doubles = cursor.ins().splat(F64X2, self.value);
                let floats =
                    cursor.ins().bitcast(F32X4, MemFlagsData::new().with_endianness(Endianness::Little), doubles);
                Some(cursor.ins().extractlane(floats, offset as u8 / 4))
            }
            _ => None,
        }
    }
}
