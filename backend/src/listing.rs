//! Shows functions as Cranelift IR, or as the disassembly of the very bytes that go into the object.

use std::collections::BTreeSet;

use cranelift_codegen::ir::{ExternalName, Function, GlobalValueData, UserFuncName};
use cranelift_entity::EntityRef;
use cranelift_frontend::FunctionBuilderContext;
use glassc_lowering::ir::{FunctionId, Module, Symbol};
use iced_x86::{Decoder, DecoderOptions, Formatter, Instruction, IntelFormatter, Mnemonic, OpKind};

use crate::machine_code::{self, MachineCode};
use crate::reference::Reference;
use crate::translate;
use crate::unit::{CodegenError, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listing {
    pub notation: Notation,
    /// Use the symbols, not the C names.
    pub mangled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Clif,
    Assembly,
}

pub(crate) fn write(unit: &Unit, functions: &[FunctionId], listing: Listing) -> Result<String, CodegenError> {
    let names = Names { module: unit.module, mangled: listing.mangled };
    let bodies: Vec<String> = match listing.notation {
        Notation::Clif => functions.iter().map(|&function| clif(unit, function, names)).collect(),
        Notation::Assembly => {
            machine_code::compile_all(unit, functions)?.iter().map(|it| assembly(it, names)).collect()
        }
    };
    let titles = functions.iter().map(|&function| unit.module.functions[function].symbol.title.replace('\n', " "));
    Ok(titles.zip(bodies).map(|(title, body)| format!("; {title}\n{body}")).collect::<Vec<_>>().join("\n"))
}

#[derive(Clone, Copy)]
struct Names<'a> {
    module: &'a Module,
    mangled: bool,
}

impl<'a> Names<'a> {
    fn symbol(self, symbol: &'a Symbol) -> &'a str {
        if self.mangled { &symbol.mangled } else { &symbol.name }
    }

    fn function(self, function: FunctionId) -> &'a str {
        self.symbol(&self.module.functions[function].symbol)
    }

    fn reference(self, reference: Reference) -> String {
        match reference {
            Reference::Function(function) => self.function(function).to_owned(),
            Reference::Global(global) => self.symbol(&self.module.globals[global].symbol).to_owned(),
            Reference::Constant { bytes, .. } => {
                format!("\"{}\"", bytes.strip_suffix(&[0]).unwrap_or(bytes).escape_ascii())
            }
            Reference::Assembly(index) => crate::assembly::routine_name(index),
            Reference::Library(name) => name.to_owned(),
            Reference::Routine(routine) => routine.name(|function| self.function(function)),
        }
    }
}

fn clif(unit: &Unit, id: FunctionId, names: Names) -> String {
    let mut function = Function::new();
    let references = translate::function(unit, id, &mut function, &mut FunctionBuilderContext::new()).references;
    let spell = |name: &mut ExternalName| {
        if let ExternalName::User(number) = *name {
            *name = ExternalName::testcase(names.reference(references[number.index()]));
        }
    };
    function.name = UserFuncName::testcase(names.function(id));
    function.dfg.ext_funcs.values_mut().for_each(|callee| spell(&mut callee.name));
    for value in function.global_values.values_mut() {
        if let GlobalValueData::Symbol { name, .. } = value {
            spell(name);
        }
    }
    function.dfg.resolve_all_aliases();
    function.display().to_string()
}

fn assembly(code: &MachineCode, names: Names) -> String {
    let instructions = decode(&code.bytes);
    let mut relocations = code.relocations.iter().peekable();
    let mut formatter = formatter();
    let mut text = format!("{}:\n", names.function(code.function));
    for instruction in &instructions {
        let mut line = String::new();
        formatter.format(instruction, &mut line);
        if let Some(relocation) = relocations.next_if(|it| u64::from(it.offset) < instruction.next_ip()) {
            let target = names.reference(relocation.target);
            line = match line.split_once('[') {
                Some((start, _)) => format!("{start}[{target}]"),
                None => format!("{:<8}{target}", line.split(' ').next().unwrap_or_default()),
            };
        }
        text += &format!("{:>6x}:  {line}\n", instruction.ip());
    }
    text
}

/// Decodes the instructions, and leaves out the jump tables and constants that lie among them.
pub(crate) fn decode(bytes: &[u8]) -> Vec<Instruction> {
    let mut decoder = Decoder::new(64, bytes, DecoderOptions::NONE);
    let mut instructions = Vec::new();
    let mut end = bytes.len() as u64;
    let mut data = BTreeSet::new();
    while decoder.ip() < end {
        if data.contains(&decoder.ip()) {
            let table_end = end_of_jump_table(bytes, decoder.position());
            let Ok(()) = decoder.set_position(table_end) else { break };
            decoder.set_ip(table_end as u64);
            data.clear();
            continue;
        }
        let instruction = decoder.decode();
        // A displacement that is yet to be relocated is zero.
        if instruction.is_ip_rel_memory_operand() && instruction.ip_rel_memory_address() > instruction.next_ip() {
            match instruction.mnemonic() {
                Mnemonic::Lea => drop(data.insert(instruction.ip_rel_memory_address())),
                _ => end = end.min(instruction.ip_rel_memory_address()),
            }
        }
        instructions.extend(Some(instruction).filter(|it| it.mnemonic() != Mnemonic::Int3));
    }
    let is_padding = |last: &mut Instruction| last.mnemonic() == Mnemonic::Add && last.op0_kind() == OpKind::Memory;
    while instructions.pop_if(is_padding).is_some() {}
    instructions
}

/// A table holds 32-bit distances to places in the function. No instruction begins with so small a number.
fn end_of_jump_table(bytes: &[u8], start: usize) -> usize {
    let (entries, _) = bytes[start..].as_chunks();
    let is_distance = |entry: &&[u8; 4]| i32::from_le_bytes(**entry).unsigned_abs() as usize <= bytes.len();
    start + 4 * entries.iter().take_while(is_distance).count()
}

pub(crate) fn formatter() -> IntelFormatter {
    let mut formatter = IntelFormatter::new();
    let options = formatter.options_mut();
    options.set_first_operand_char_index(8);
    options.set_space_after_operand_separator(true);
    options.set_hex_prefix("0x");
    options.set_hex_suffix("");
    options.set_uppercase_hex(false);
    options.set_branch_leading_zeros(false);
    options.set_show_branch_size(false);
    formatter
}
