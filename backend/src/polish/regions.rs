//! The loops that make no call, and so can keep floating values in registers.

use cranelift_codegen::ir::{Block, Function, Opcode};
use cranelift_codegen::isa::CallConv;
use cranelift_codegen::loop_analysis::{Loop, LoopAnalysis};
use cranelift_entity::EntitySet;

pub(super) struct Regions<'a> {
    loops: &'a LoopAnalysis,
    calling_loops: EntitySet<Loop>,
    pub(super) has_calls: bool,
}

impl<'a> Regions<'a> {
    pub(super) fn new(func: &Function, loops: &'a LoopAnalysis) -> Self {
        let calling_blocks: Vec<_> = func.layout.blocks().filter(|&block| makes_call(func, block)).collect();
        let mut calling_loops = EntitySet::new();
        calling_loops.extend(calling_blocks.iter().flat_map(|&block| loops_around(loops, block)));
        Self { loops, calling_loops, has_calls: !calling_blocks.is_empty() }
    }

    /// The outermost loop around a block that makes no call.
    pub(super) fn of(&self, block: Block) -> Option<Loop> {
        loops_around(self.loops, block).take_while(|&repeat| !self.calling_loops.contains(repeat)).last()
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
