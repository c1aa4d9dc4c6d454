//! `asm` statements, with the one place that was chosen for each operand as its constraint.

use glassc_frontend::program::{Assembly, AssemblyOperand, Constraint, REGISTER_NAMES};
use glassc_lowering::ir::{Expr, Place, PlaceKind, TypeId};

use super::Printer;
use crate::c::code::Code;
use crate::c::items::quoted;

impl Printer<'_> {
    pub(super) fn assembly(&mut self, assembly: &Assembly, pointers: &[Expr]) -> Code {
        let (mut lists, mut before, mut after) = ([Vec::new(), Vec::new()], String::new(), String::new());
        for (position, (operand, pointer)) in assembly.operands.iter().zip(pointers).enumerate() {
            let ty = self.unit.types.element(pointer.ty).unwrap_or(TypeId::CHAR);
            let place = Place::new(PlaceKind::Deref(Box::new(pointer.clone())), ty);
            let mut value =
                if operand.is_written { self.written_place(&place) } else { self.read_place(&place) }.item();
            match operand.constraint {
                Constraint::Immediate(constant) => value = constant.to_string(),
                // No letter stands for these registers.
                Constraint::General(only) if only.is_power_of_two() && letter_of(only) == 'r' => {
                    let (name, register) =
                        (format!("glassc_operand_{position}"), REGISTER_NAMES[only.ilog2() as usize][0]);
                    before +=
                        &format!("register {} __asm__(\"{register}\") = {value}; ", self.unit.declaration(ty, &name));
                    after += &if operand.is_written { format!(" {value} = {name};") } else { String::new() };
                    value = name;
                }
                _ => {}
            }
            let name = operand.name.as_ref().map_or(String::new(), |name| format!("[{name}] "));
            lists[usize::from(!operand.is_written)].push(format!("{name}{}({value})", quoted(&constraint(operand))));
        }
        let clobbers: Vec<_> = assembly.clobbers.iter().map(|clobber| quoted(clobber)).collect();
        let lists = lists.iter().chain([&clobbers]).filter(|_| assembly.is_extended);
        let lists: String = lists.map(|list| format!(" : {}", list.join(", ")).trim_end().to_owned()).collect();
        Code::atom(format!("({{ {before}__asm__ volatile({}{lists});{after} }})", quoted(&assembly.template)))
    }
}

fn constraint(operand: &AssemblyOperand) -> String {
    let place = match &operand.constraint {
        Constraint::General(registers) => letter_of(*registers).to_string(),
        Constraint::Vector => "x".to_owned(),
        Constraint::Memory => "m".to_owned(),
        Constraint::Immediate(_) => "i".to_owned(),
        Constraint::Tied(output) => output.to_string(),
        Constraint::Flag(condition) => return format!("=@cc{condition}"),
    };
    // The machine code gives an output no register of an input's, unless both ask for it by name.
    let is_apart = operand.is_written && ["r", "Q", "R", "x"].contains(&place.as_str());
    let direction = [["", ""], ["=", "+"]][usize::from(operand.is_written)][usize::from(operand.is_read)];
    format!("{direction}{}{place}", if is_apart { "&" } else { "" })
}

fn letter_of(registers: u16) -> char {
    let letters = [(1, 'a'), (2, 'c'), (4, 'd'), (8, 'b'), (0x40, 'S'), (0x80, 'D'), (0x0f, 'Q'), (0xef, 'R')];
    letters.into_iter().find(|&(set, _)| set == registers).map_or('r', |(_, letter)| letter)
}
