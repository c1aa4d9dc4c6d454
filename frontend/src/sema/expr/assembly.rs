//! GNU's inline assembly: where each operand goes. Of the places that a constraint allows, a constant is an immediate,
//! and anything else is in a register if it fits one.

use crate::program::{Assembly, AssemblyOperand, Constraint, register_number};
use crate::sema::prelude::*;
use crate::token::Spelling;

const SIGTRAP: i128 = 5;
/// All but `%rsp`.
const ANY_REGISTER: u16 = !(1 << 4);

impl<'a> Sema<'a> {
    pub(in crate::sema) fn assembly_declaration(&mut self, text: &[Spelling], span: Span) -> Result<()> {
        if !matches!(self.owner(), Owner::Namespace(_)) {
            fail!(self, span, "assembly cannot be a member of a class");
        }
        let assembly = self.plain_assembly(text, span);
        // libstdc++ names a symbol this way only so that the link needs the library, as it does here anyway.
        let only_refers =
            span.is_system() && matches!(assembly.template.split(' ').collect::<Vec<_>>()[..], [".globl", _]);
        self.program.top_level_assembly.extend((!assembly.is_blank() && !only_refers).then_some(assembly));
        Ok(())
    }

    fn plain_assembly(&self, text: &[Spelling], span: Span) -> Assembly {
        let sources = &self.program.sources;
        let place = sources.resolve(span).map(|(file, range)| sources.file(file).presumed_line(range.start));
        let origin = place.map_or(String::new(), |(file, line)| format!("# {line} {file:?}"));
        Assembly { template: self.string_text(text), span, origin, ..Assembly::default() }
    }

    pub(super) fn assembly_statement(&mut self, written: &'a tree::Assembly<'a>, span: Span) -> Result<Expr> {
        let mut assembly = Assembly { is_extended: written.is_extended, ..self.plain_assembly(written.template, span) };
        // Test frameworks stop in a debugger with this, which should not cost every test an assembler.
        if ["int $3", "int3"].contains(&assembly.template.trim()) && written.outputs.len() + written.inputs.len() == 0 {
            return self.call_c_function(
                "raise",
                vec![Expr::prvalue(ExprKind::Integer(SIGTRAP), Type::INT, span)],
                span,
            );
        }
        assembly.clobbers = written.clobbers.iter().map(|clobber| self.string_text(clobber)).collect();
        let mut pointers = Vec::new();
        for (position, operand) in written.outputs.iter().chain(written.inputs).enumerate() {
            let is_output = position < written.outputs.len();
            let (operand, pointer) = self.assembly_operand(operand, is_output, &assembly.operands)?;
            assembly.operands.push(operand);
            pointers.push(pointer);
        }
        let index = self.program.assemblies.len() as u32;
        self.program.assemblies.push(assembly);
        Ok(Expr::prvalue(ExprKind::Builtin(Builtin::Assembly(index), pointers), Type::VOID, span))
    }

    fn assembly_operand(
        &mut self,
        written: &tree::AssemblyOperand<'a>,
        is_written: bool,
        earlier: &[AssemblyOperand],
    ) -> Result<(AssemblyOperand, Expr)> {
        let (letters, span) = (self.string_text(written.constraint), written.value.span);
        let mut value = self.expression(written.value)?;
        if is_written != letters.contains(['=', '+']) {
            fail!(self, span, "the constraint of an output has '=' or '+', and that of an input has neither");
        }
        let wants_memory = letters.chars().all(|letter| "=+&%,moV".contains(letter));
        if is_written && (value.category != Category::Lvalue || value.ty.is_const()) {
            fail!(self, span, "an output of 'asm' must be an object that can be modified");
        }
        if !is_written && !wants_memory && self.class_of(value.ty).is_none() && !self.program.types.is_scalar(value.ty)
        {
            value = self.rvalue(value)?;
        }
        self.require_complete(self.program.types.innermost_element(value.ty), span)?;
        let Some(constraint) = self.constraint(&letters, &value, earlier) else {
            fail!(self, span, "the constraint \"{letters}\" is not supported for this operand of 'asm'");
        };
        if !is_written && constraint != Constraint::Memory {
            value = self.rvalue(value)?;
        }
        let name = written.name.map(|name| self.show(name));
        let (is_read, size) = (!letters.contains('='), self.program.size_of(value.ty));
        Ok((AssemblyOperand { name, constraint, is_read, is_written, size }, self.address_of_temporary(value)?))
    }

    fn constraint(&mut self, letters: &str, value: &Expr, earlier: &[AssemblyOperand]) -> Option<Constraint> {
        if let Some(condition) = letters.strip_prefix("=@cc") {
            return Some(Constraint::Flag(condition.to_owned()));
        }
        let first = letters.trim_start_matches('%').split(',').next()?;
        let named = |name: &str| earlier.iter().position(|output| output.name.as_deref() == Some(name));
        if let Some(output) = first.parse().ok().or_else(|| named(first.strip_prefix('[')?.strip_suffix(']')?)) {
            return earlier.get(output).filter(|output| output.is_written).map(|_| Constraint::Tied(output));
        }
        if letters.contains(['i', 'n', 'g', 'e', 'X', 'Z', 'I', 'J', 'K', 'L', 'M', 'N'])
            && !letters.contains(['=', '+'])
            && let Ok(Ok(Value::Integer(constant))) =
                self.silently(|sema| sema.rvalue(value.clone())).map(|it| self.try_evaluate(&it))
            && (letters.contains(['i', 'n', 'X']) || i32::try_from(constant).is_ok())
        {
            return Some(Constraint::Immediate(constant as i64));
        }
        let size = self.program.size_of(value.ty);
        let registers = letters.chars().map(general_registers).fold(0, |all, some| all | some);
        let chosen = match value.kind {
            ExprKind::Variable(variable) if self.program[variable].is_automatic() => self.program[variable].asm_label,
            _ => None,
        };
        let chosen = chosen.and_then(|name| register_number(self.program.names.text(name)));
        match size {
            1 | 2 | 4 | 8 if registers != 0 => {
                Some(Constraint::General(chosen.map_or(registers, |number| 1 << number)))
            }
            4 | 8 | 16 if letters.contains(['x', 'v']) => Some(Constraint::Vector),
            _ => letters.contains(['m', 'o', 'V', 'g', 'X']).then_some(Constraint::Memory),
        }
    }
}

fn general_registers(letter: char) -> u16 {
    match letter {
        'r' | 'q' | 'l' | 'p' | 'g' | 'X' => ANY_REGISTER,
        'R' => ANY_REGISTER & 0xff,
        'Q' => 0x0f,
        _ => "acdb  SD".find(letter).filter(|_| letter != ' ').map_or(0, |number| 1 << number),
    }
}
