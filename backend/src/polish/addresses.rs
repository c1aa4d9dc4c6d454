//! Works out the address of a function, a global or a local where it is compared or passed.
//!
//! Cranelift does that once, before the loop, and then holds it in a register that a variable could have had.

use cranelift_codegen::ir::{Function, Inst, Opcode, Value};

pub(super) fn compute_at_use(func: &mut Function, instructions: &[Inst]) {
    for &user in instructions {
        let opcode = func.dfg.insts[user].opcode();
        if opcode != Opcode::Icmp && !opcode.is_call() {
            continue;
        }
        for position in 0..func.dfg.inst_args(user).len() {
            if let Some(source) = fixed_address(func, func.dfg.inst_args(user)[position]) {
                let copy = func.dfg.clone_inst(source);
                func.layout.insert_inst(copy, user);
                func.dfg.inst_args_mut(user)[position] = func.dfg.first_result(copy);
            }
        }
    }
}

fn fixed_address(func: &Function, value: Value) -> Option<Inst> {
    let source = func.dfg.value_def(value).inst();
    source.filter(|&source| matches!(func.dfg.insts[source].opcode(), Opcode::SymbolValue | Opcode::StackAddr))
}
