//! Works out the address of a function, a global or a local where it is compared or passed.
//!
//! Cranelift does that once, before the loop, and then holds it in a register that a variable could have had.

use cranelift_codegen::ir::{Function, Inst, InstructionData, Opcode, Value};

use super::instructions::definition;

pub(super) fn compute_at_use(func: &mut Function, instructions: &[Inst]) {
    for &user in instructions {
        let opcode = func.dfg.insts[user].opcode();
        if opcode != Opcode::Icmp && !opcode.is_call() {
            continue;
        }
        for position in 0..func.dfg.inst_args(user).len() {
            if is_fixed_address(func, func.dfg.inst_args(user)[position]) {
                compute_anew(func, user, position);
            }
        }
    }
}

/// That of a symbol or a slot, perhaps with a constant added, as a vptr has.
fn is_fixed_address(func: &Function, value: Value) -> bool {
    let opcode_of = |value| definition(func, value).map(|source| source.opcode());
    match definition(func, value) {
        Some(InstructionData::Binary { opcode: Opcode::Iadd, args }) => {
            args.map(opcode_of) == [Some(Opcode::SymbolValue), Some(Opcode::Iconst)]
        }
        _ => matches!(opcode_of(value), Some(Opcode::SymbolValue | Opcode::StackAddr)),
    }
}

fn compute_anew(func: &mut Function, user: Inst, position: usize) {
    let source = func.dfg.value_def(func.dfg.inst_args(user)[position]).unwrap_inst();
    let copy = func.dfg.clone_inst(source);
    func.layout.insert_inst(copy, user);
    func.dfg.inst_args_mut(user)[position] = func.dfg.first_result(copy);
    (0..func.dfg.inst_args(copy).len()).for_each(|position| compute_anew(func, copy, position));
}
