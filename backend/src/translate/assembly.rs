//! An `asm` statement: its operands go through a block in the frame, to the [routine](crate::assembly) that holds it.

use cranelift_codegen::ir::InstBuilder;
use glassc_frontend::program::Constraint;
use glassc_lowering::ir::Expr;

use super::Translator;
use crate::assembly::{self, SLOT_SIZE};
use crate::reference::Reference;

impl<'a> Translator<'_, 'a> {
    pub(super) fn assembly(&mut self, index: u32, pointers: &'a [Expr]) {
        let assembly = &self.unit.module.assemblies[index as usize];
        let objects: Vec<_> = pointers.iter().map(|pointer| self.pointee(pointer)).collect();
        let size = SLOT_SIZE * objects.len() as u64;
        let block = self.emit.allocate(size, SLOT_SIZE);
        let slot = |position: usize| block.plus(SLOT_SIZE * position as u64);
        self.emit.zero(block, size);
        for (position, (operand, &object)) in assembly.operands.iter().zip(&objects).enumerate() {
            match operand.constraint {
                Constraint::Memory => {
                    let pointer = self.emit.pointer(object);
                    self.emit.store(slot(position), pointer);
                }
                Constraint::Tied(output) if assembly.operands[output].constraint == Constraint::Memory => {
                    self.emit.copy(objects[output], object, operand.size.min(assembly.operands[output].size));
                }
                Constraint::Tied(output) => self.emit.copy(slot(output), object, operand.size.min(SLOT_SIZE)),
                _ if operand.is_read => self.emit.copy(slot(position), object, operand.size),
                _ => {}
            }
        }
        if assembly.is_blank() {
            self.emit.ins().sequence_point();
        } else {
            self.emit.refusal = assembly::routine(index, assembly).err().or(self.emit.refusal);
            let block = self.emit.pointer(block);
            self.emit.call_simple(Reference::Assembly(index), &[block], &[]);
        }
        for (position, (operand, &object)) in assembly.operands.iter().zip(&objects).enumerate() {
            if operand.is_written && operand.constraint != Constraint::Memory {
                self.emit.copy(object, slot(position), operand.size);
            }
        }
    }
}
