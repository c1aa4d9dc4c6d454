//! `__builtin_sqrt` and its like: functions of the C library that can be called without their header.

use crate::c_functions::prototype;
use crate::sema::prelude::*;

impl Sema<'_> {
    /// The function with C linkage of this name, declared here if the program has not.
    pub(super) fn c_function(&mut self, name: &str) -> Option<FunctionId> {
        let name = match name {
            "fabsq" => "fabsf128",
            "copysignq" => "copysignf128",
            _ => name,
        };
        let symbol = match name {
            "powi" => "__powidf2",
            "powif" => "__powisf2",
            "powil" => "__powixf2",
            _ => name,
        };
        let symbol = self.intern(symbol);
        self.ask_for_name(FunctionName::Identifier(symbol), Declared::ANYWHERE);
        if let Some(&Entity::Function(function)) = self.declarations.extern_c.get(&symbol) {
            return Some(function);
        }
        let (letters, real) = prototype(name)?;
        Some(self.declare_c_function(symbol, letters, real))
    }

    pub(super) fn declare_c_function(&mut self, name: Name, letters: &str, real: Type) -> FunctionId {
        let types: Vec<_> = letters.trim_end_matches('.').chars().map(|it| self.lettered_type(it, real)).collect();
        let signature = Signature {
            is_variadic: letters.ends_with('.'),
            is_noexcept: true,
            ..Signature::new(types[0], &types[1..])
        };
        let (global, properties) = (self.scopes.of_namespace(NamespaceId::GLOBAL), FunctionProperties::EXTERN_C);
        let function =
            self.add_implicit_function(FunctionName::Identifier(name), global, signature, properties, Span::default());
        self.declarations.extern_c.insert(name, Entity::Function(function));
        function
    }

    fn lettered_type(&mut self, letter: char, real: Type) -> Type {
        let pointee = match letter {
            'b' => return Type::BOOL,
            'i' => return Type::INT,
            'l' => return Type::LONG,
            'q' => return Type::LONG_LONG,
            'z' => return Type::SIZE,
            'e' => return Type::LONG_DOUBLE,
            'r' => return real,
            'c' => return real.complex(),
            'a' => return self.va_list_pointer(),
            'p' => Type::VOID,
            'P' => Type::VOID.with(Qualifiers::CONST),
            's' => Type::CHAR,
            'S' => Type::CHAR.with(Qualifiers::CONST),
            'I' => Type::INT,
            'R' => real,
            _ => return Type::VOID,
        };
        self.program.types.pointer(pointee)
    }

    pub(super) fn call_c_function(&mut self, name: &str, arguments: Vec<Expr>, span: Span) -> Result<Expr> {
        let function = self.c_function(name).ok_or(Failed)?;
        self.call_function(function, arguments.into_iter().map(Operand::Value).collect(), span)
    }
}
