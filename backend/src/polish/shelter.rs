//! Shelters a loop that makes no call from the calls around it.
//!
//! The register allocator treats all the values of a variable as one. If any of them lives across a call, it may
//! keep the variable in memory throughout the loop. A copy on the way in and on the way out parts them.

use cranelift_codegen::Context;
use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::dominator_tree::DominatorTree;
use cranelift_codegen::ir::types::{F32, F32X4, F64, F64X2, I32, I64};
use cranelift_codegen::ir::{Block, Function, Inst, InstBuilder, Opcode, Value, ValueDef};
use cranelift_codegen::isa::CallConv;
use cranelift_codegen::loop_analysis::{Loop, LoopAnalysis};
use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::exits::targets_mut;

pub(super) fn shelter_from_calls(context: &mut Context) {
    let Context { func, cfg, domtree, loop_analysis: loops, .. } = context;
    let calling_blocks: Vec<_> = func.layout.blocks().filter(|&block| makes_call(func, block)).collect();
    if calling_blocks.is_empty() {
        return;
    }
    let mut calling_loops = EntitySet::new();
    calling_loops.extend(calling_blocks.into_iter().flat_map(|block| loops_around(loops, block)));
    let mut shelter =
        Shelter { loops, domtree, calling_loops, exits: FxHashMap::default(), copies: FxHashMap::default() };

    for &block in domtree.cfg_rpo() {
        let instructions: Vec<_> = func.layout.block_insts(block).collect();
        instructions.into_iter().for_each(|inst| shelter.copy_outgoing(func, block, inst));
    }
    for (repeat, header) in loops.loops().map(|repeat| (repeat, loops.loop_header(repeat))) {
        if shelter.region(header) == Some(repeat) {
            let entries = cfg.pred_iter(header).filter(|entry| !loops.is_in_loop(entry.block, repeat));
            entries.for_each(|entry| copy_incoming(func, entry.inst, header));
        }
    }
}

/// Nothing lives across a call that does not return, and one that preserves every register does no harm.
fn makes_call(func: &Function, block: Block) -> bool {
    let clobbers = |inst| {
        func.dfg.call_signature(inst).is_some_and(|it| func.dfg.signatures[it].call_conv != CallConv::PreserveAll)
    };
    let goes_on = func.layout.last_inst(block).is_some_and(|last| func.dfg.insts[last].opcode() != Opcode::Trap);
    goes_on && func.layout.block_insts(block).any(clobbers)
}

/// From the innermost outwards.
fn loops_around(loops: &LoopAnalysis, block: Block) -> impl Iterator<Item = Loop> {
    std::iter::successors(loops.innermost_loop(block), |&inner| loops.loop_parent(inner))
}

struct Shelter<'a> {
    loops: &'a LoopAnalysis,
    domtree: &'a DominatorTree,
    calling_loops: EntitySet<Loop>,
    /// The first block outside a loop through which every path from it to some block goes.
    exits: FxHashMap<(Loop, Block), Block>,
    copies: FxHashMap<(Block, Value), Value>,
}

impl Shelter<'_> {
    /// The outermost loop around a block that makes no call.
    fn region(&self, block: Block) -> Option<Loop> {
        loops_around(self.loops, block).take_while(|&repeat| !self.calling_loops.contains(repeat)).last()
    }

    fn copy_outgoing(&mut self, func: &mut Function, block: Block, inst: Inst) {
        let mut values: SmallVec<[Value; 8]> = func.dfg.inst_values(inst).collect();
        for value in &mut values {
            let home = match func.dfg.value_def(*value) {
                ValueDef::Param(home, _) => Some(home),
                other => other.inst().and_then(|inst| func.layout.inst_block(inst)),
            };
            if let Some(region) =
                home.and_then(|home| self.region(home)).filter(|&it| !self.loops.is_in_loop(block, it))
            {
                let exit = self.exit_towards(region, block);
                let make = || copy(&mut FuncCursor::new(func).at_first_insertion_point(exit), *value);
                *value = *self.copies.entry((exit, *value)).or_insert_with(make);
            }
        }
        func.dfg.overwrite_inst_values(inst, values.into_iter());
    }

    fn exit_towards(&mut self, region: Loop, block: Block) -> Block {
        let mut exit = block;
        while let Some(parent) = self.domtree.idom(exit).filter(|&parent| !self.loops.is_in_loop(parent, region)) {
            exit = self.exits.get(&(region, parent)).copied().unwrap_or(parent);
        }
        *self.exits.entry((region, block)).or_insert(exit)
    }
}

fn copy_incoming(func: &mut Function, branch: Inst, header: Block) {
    let targets = func.dfg.insts[branch].branch_destination(&func.dfg.jump_tables, &func.dfg.exception_tables);
    let Some(position) = targets.iter().position(|target| target.block(&func.dfg.value_lists) == header) else {
        return;
    };
    let mut arguments: SmallVec<[_; 8]> = targets[position].args(&func.dfg.value_lists).collect();
    let mut cursor = FuncCursor::new(func).at_inst(branch);
    arguments.iter_mut().for_each(|argument| *argument = argument.map_value(|value| copy(&mut cursor, value)));
    let call = func.dfg.block_call(header, &arguments);
    targets_mut(func, branch)[position] = call;
}

/// Cranelift has no instruction for a copy. These are the cheapest whose result need not share its operand's register.
fn copy(cursor: &mut FuncCursor, value: Value) -> Value {
    let is_constant = cursor.func.dfg.value_def(value).inst().is_some_and(|inst| {
        cursor.func.dfg.inst_args(inst).is_empty() && !cursor.func.dfg.insts[inst].opcode().is_call()
    });
    match cursor.func.dfg.value_type(value) {
        _ if is_constant => value,
        I32 | I64 => cursor.ins().imul_imm_u(value, 1),
        ty @ (F32 | F64) => {
            let lanes = cursor.ins().splat(if ty == F32 { F32X4 } else { F64X2 }, value);
            cursor.ins().extractlane(lanes, 1)
        }
        _ => value,
    }
}
