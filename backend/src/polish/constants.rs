//! Makes a loop's floating constants once, before it.
//!
//! Cranelift makes a constant anew in each block that uses it, which for a floating one takes two instructions.

use cranelift_codegen::Context;
use cranelift_codegen::ir::Opcode;
use rustc_hash::FxHashMap;

use super::regions::Regions;

pub(super) fn make_before_loops(context: &mut Context) {
    let Context { func, domtree, loop_analysis: loops, .. } = context;
    let (regions, mut made) = (Regions::new(func, loops), FxHashMap::default());
    for &block in domtree.cfg_rpo() {
        let Some(region) = regions.of(block).filter(|_| !func.layout.is_cold(block)) else { continue };
        let Some(entry) = domtree.idom(loops.loop_header(region)).and_then(|it| func.layout.last_inst(it)) else {
            continue;
        };
        let is_constant = |&inst: &_| matches!(func.dfg.insts[inst].opcode(), Opcode::F32const | Opcode::F64const);
        for inst in func.layout.block_insts(block).filter(is_constant).collect::<Vec<_>>() {
            let own = func.dfg.first_result(inst);
            let first = *made.entry((region, func.dfg.insts[inst])).or_insert(own);
            func.layout.remove_inst(inst);
            if first == own {
                func.layout.insert_inst(inst, entry);
            } else {
                func.dfg.clear_results(inst);
                func.dfg.change_to_alias(own, first);
            }
        }
    }
    func.dfg.resolve_all_aliases();
}
