//! Holds a long chain of arithmetic in the blocks where it stands.
//!
//! Cranelift's optimiser computes a value only where a store, a call or a branch needs it. A sum that grows between
//! early returns is then worked out from its start at each of them, and the code grows with the square of their number.
//!
//! ```text
//! sum += a; if (p) return sum;            if (p) return sum + a;
//! sum += b; if (q) return sum;            if (q) return sum + a + b;
//! ```
//!
//! So every so often the chain's value is stored, and the store is taken away after the optimiser has run.

use cranelift_codegen::Context;
use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Function, Inst, InstBuilder, MemFlagsData, Value};
use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::instructions::is_pure;

/// How many steps of a chain may be computed again in another block.
const CHAIN_LIMIT: u32 = 16;

pub(super) fn insert(context: &mut Context) -> Vec<Inst> {
    let Context { func, domtree, .. } = context;
    let (mut anchors, mut lengths) = (Vec::new(), SecondaryMap::<Value, u32>::new());
    let instructions: Vec<_> = domtree.cfg_rpo().flat_map(|&block| func.layout.block_insts(block)).collect();
    for inst in instructions {
        let long: SmallVec<[_; 2]> = func.dfg.inst_values(inst).filter(|&it| lengths[it] > CHAIN_LIMIT).collect();
        for operand in long {
            let home = func.dfg.value_def(operand).inst().and_then(|source| func.layout.inst_block(source));
            if let Some(end) =
                home.filter(|_| home != func.layout.inst_block(inst)).and_then(|it| func.layout.last_inst(it))
            {
                anchors.push(store(FuncCursor::new(func).at_inst(end), operand));
                lengths[operand] = 0;
            }
        }
        if is_pure(func, inst) {
            let longest = func.dfg.inst_args(inst).iter().map(|&operand| lengths[operand]).max();
            func.dfg.inst_results(inst).iter().for_each(|&result| lengths[result] = longest.map_or(0, |it| it + 1));
        }
    }
    anchors
}

/// Each goes to an address of its own, lest one make another redundant.
fn store(mut cursor: FuncCursor, value: Value) -> Inst {
    let address = cursor.ins().iconst(I64, i64::from(value.as_u32()));
    cursor.ins().store(MemFlagsData::new(), value, address, 0)
}

pub(super) fn remove(func: &mut Function, anchors: &[Inst]) {
    for &anchor in anchors {
        if func.layout.inst_block(anchor).is_some() {
            func.layout.remove_inst(anchor);
        }
    }
}
