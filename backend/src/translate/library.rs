//! The functions of libm and libc that are a few instructions.

use cranelift_codegen::ir::condcodes::FloatCC;
use cranelift_codegen::ir::{InstBuilder, Value};
use glassc_lowering::ir::{Call, Callee, Expr, Type};

use super::Translator;

impl<'a> Translator<'_, 'a> {
    /// Returns the result, unless the call has to be made after all.
    pub(super) fn call_as_instructions(&mut self, call: &'a Call) -> Option<Value> {
        let Callee::Direct(id) = call.callee else { return None };
        let function = Some(&self.unit.module.functions[id]).filter(|function| function.body.is_none())?;
        self.unit.module.library_names.is_trusted(&function.symbol.mangled).then_some(())?;
        // A program may declare one of these names with another type, and define it elsewhere.
        let signature = self.types.signature(call.signature);
        signature.parameters.first().filter(|&&first| first == signature.result)?;
        match call.arguments.as_slice() {
            [argument] => self.arithmetic(&function.symbol.mangled, argument),
            [to, source, size] if self.unit.options.optimize && self.types.element(to.ty).is_some() => {
                self.transfer(&function.symbol.mangled, to, source, size.as_int()? as u64)
            }
            _ => None,
        }
    }

    fn arithmetic(&mut self, function: &str, argument: &'a Expr) -> Option<Value> {
        let is_float = matches!(self.types[argument.ty], Type::Float(_));
        let instruction: fn(&mut Self, Value) -> Value = match function {
            _ if self.types.size(argument.ty) > 8 => return None,
            "abs" | "labs" | "llabs" if self.types.is_signed(argument.ty) => |this, value| this.emit.ins().iabs(value),
            _ if !is_float => return None,
            "sqrt" if self.unit.options.optimize => |this, value| this.square_root(value, "sqrt"),
            "sqrtf" if self.unit.options.optimize => |this, value| this.square_root(value, "sqrtf"),
            "fabs" | "fabsf" => |this, value| this.emit.ins().fabs(value),
            // Rounding came with SSE4.1.
            _ if self.unit.options.baseline_instructions => return None,
            "floor" | "floorf" => |this, value| this.emit.ins().floor(value),
            "ceil" | "ceilf" => |this, value| this.emit.ins().ceil(value),
            "trunc" | "truncf" => |this, value| this.emit.ins().trunc(value),
            _ => return None,
        };
        let value = self.scalar(argument);
        Some(instruction(self, value))
    }

    fn transfer(&mut self, function: &str, to: &'a Expr, source: &'a Expr, size: u64) -> Option<Value> {
        let from = match function {
            "memcpy" if self.types.element(source.ty).is_some() => Some(self.pointee(source)),
            "memset" if source.as_int() == Some(0) => None,
            _ => return None,
        };
        let to = self.pointee(to);
        match from {
            Some(from) => self.emit.copy(to, from, size),
            None => self.emit.zero(to, size),
        }
        Some(self.emit.pointer(to))
    }

    /// For a negative argument the library is called as well, since it sets `errno`.
    fn square_root(&mut self, value: Value, name: &'static str) -> Value {
        let ty = self.emit.type_of(value);
        let zero = self.emit.constant(ty, 0);
        let is_negative = self.emit.ins().fcmp(FloatCC::LessThan, value, zero);
        let [library, after] = [(); 2].map(|()| self.emit.new_block());
        self.emit.set_cold_block(library);
        self.emit.branch(is_negative, library, after);
        self.emit.enter(library);
        self.emit.call_preserving(name, value);
        self.emit.jump(after, &[]);
        self.emit.enter(after);
        self.emit.ins().sqrt(value)
    }
}
