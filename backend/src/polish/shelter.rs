//! Shelters the floating values of a loop that makes no call from the calls around it.
//!
//! No vector register survives a call, and the register allocator treats all the values of a variable as one. So it
//! may keep the variable in memory throughout the loop. A copy on the way in and on the way out parts them.

use cranelift_codegen::Context;
use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::dominator_tree::DominatorTree;
use cranelift_codegen::ir::types::{F32, F32X4, F64X2};
use cranelift_codegen::ir::{Block, Function, Inst, InstBuilder, Opcode, Value, ValueDef};
use cranelift_codegen::loop_analysis::{Loop, LoopAnalysis};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::instructions::{definition, targets_mut};
use super::regions::Regions;

pub(super) fn shelter_from_calls(context: &mut Context) {
    let Context { func, cfg, domtree, loop_analysis: loops, .. } = context;
    let regions = Regions::new(func, loops);
    if !regions.has_calls {
        return;
    }
    let mut shelter = Shelter { loops, domtree, regions, exits: FxHashMap::default(), copies: FxHashMap::default() };

    for &block in domtree.cfg_rpo() {
        let instructions: Vec<_> = func.layout.block_insts(block).collect();
        instructions.into_iter().for_each(|inst| shelter.copy_operands(func, block, inst));
    }
    for (repeat, header) in loops.loops().map(|repeat| (repeat, loops.loop_header(repeat))) {
        if shelter.regions.of(header) == Some(repeat) {
            let entries = cfg.pred_iter(header).filter(|entry| !loops.is_in_loop(entry.block, repeat));
            entries.for_each(|entry| copy_incoming(func, entry.inst, header));
        }
    }
}

struct Shelter<'a> {
    loops: &'a LoopAnalysis,
    domtree: &'a DominatorTree,
    regions: Regions<'a>,
    /// The first block outside a loop through which every path from it to some block goes.
    exits: FxHashMap<(Loop, Block), Block>,
    copies: FxHashMap<(Block, Value), Value>,
}

impl Shelter<'_> {
    fn copy_operands(&mut self, func: &mut Function, block: Block, inst: Inst) {
        let mut values: SmallVec<[Value; 8]> = func.dfg.inst_values(inst).collect();
        for value in &mut values {
            let home = match func.dfg.value_def(*value) {
                _ if !is_worth_a_copy(func, *value) => None,
                ValueDef::Param(home, _) => Some(home),
                other => other.inst().and_then(|inst| func.layout.inst_block(inst)),
            };
            let Some([source, target]) = home.map(|home| [home, block].map(|it| self.regions.of(it))) else { continue };
            let exit = source.filter(|_| source != target).map(|left| self.exit_towards(left, block));
            // Where one loop leads straight into the next, the copy on the way in is enough.
            if let Some(exit) = exit.filter(|&exit| target.is_none() || self.regions.of(exit) != target) {
                let first = func.layout.first_inst(exit);
                *value = self.copy_once(func, (exit, *value), first);
            }
            if let Some(entered) = target.filter(|_| source != target) {
                let header = self.loops.loop_header(entered);
                let branch = self.domtree.idom(header).and_then(|before| func.layout.last_inst(before));
                *value = self.copy_once(func, (header, *value), branch);
            }
        }
        func.dfg.overwrite_inst_values(inst, values.into_iter());
    }

    /// Copies a value before an instruction, unless that has been done for the same block.
    fn copy_once(&mut self, func: &mut Function, (block, value): (Block, Value), before: Option<Inst>) -> Value {
        let Some(before) = before else { return value };
        *self.copies.entry((block, value)).or_insert_with(|| copy(&mut FuncCursor::new(func).at_inst(before), value))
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

/// A constant is made anew wherever it is needed.
fn is_worth_a_copy(func: &Function, value: Value) -> bool {
    let opcode = definition(func, value).map(|source| source.opcode());
    func.dfg.value_type(value).is_float() && !matches!(opcode, Some(Opcode::F32const | Opcode::F64const))
}

/// Cranelift has no instruction for a copy. These are the cheapest whose result need not share its operand's register.
fn copy(cursor: &mut FuncCursor, value: Value) -> Value {
    if !is_worth_a_copy(cursor.func, value) {
        return value;
    }
    let ty = if cursor.func.dfg.value_type(value) == F32 { F32X4 } else { F64X2 };
    let lanes = cursor.ins().splat(ty, value);
    cursor.ins().extractlane(lanes, 1)
}
