//! What all parts of the printer share: the module, and how its names, types and constants are spelled.

use std::borrow::Cow;

use cranelift_entity::SecondaryMap;
use glassc_lowering::ir::{
    Body, Field, FloatKind, FunctionId, GlobalId, IntKind, Item, Module, Origin, Reason, RecordId, Signature,
    StringLiteral, Symbol, Type, TypeId, Types, float_name,
};
use rustc_hash::FxHashMap;

use super::abridgement::abridged;
use super::code::{self, Code, Pointee};
use super::listing::{BETWEEN_REASONS, Writer};
use super::names::{self, Namespace};
use super::shape::{Form, Shapes};
use super::{Options, literal};

/// A type of no size, which the preamble defines.
pub const NOTHING: &str = "struct glassc_nothing";

pub struct Unit<'a> {
    pub module: &'a Module,
    pub types: &'a Types,
    pub options: &'a Options,
    pub shapes: Shapes<'a>,
    pub functions: SecondaryMap<FunctionId, String>,
    pub globals: SecondaryMap<GlobalId, String>,
    records: SecondaryMap<RecordId, String>,
}

impl<'a> Unit<'a> {
    pub fn new(module: &'a Module, options: &'a Options) -> Self {
        let (mut ordinary, mut tags) = (Namespace::default(), Namespace::default());
        let mut of_library = FxHashMap::default();
        let mut name = |symbol: &'a Symbol| {
            if options.mangled {
                ordinary.claim(&symbol.mangled)
            } else if options.full && symbol.name != symbol.mangled && names::is_built_in(&symbol.name) {
                ordinary.claim(&format!("{}_", symbol.name))
            } else if symbol.origin == Origin::Library && !options.full {
                // Sources with different headers have different symbols for what is one function to a reader.
                of_library.entry(&symbol.name).or_insert_with(|| ordinary.claim(&symbol.name)).clone()
            } else {
                ordinary.claim(&symbol.name)
            }
        };
        Self {
            module,
            types: &module.types,
            options,
            shapes: Shapes::new(&module.types),
            functions: module.functions.iter().map(|(id, function)| (id, name(&function.symbol))).collect(),
            globals: module.globals.iter().map(|(id, global)| (id, name(&global.symbol))).collect(),
            records: module.types.records.iter().map(|(id, record)| (id, tags.claim(&record.name))).collect(),
        }
    }

    /// A function's body, as far as it is shown.
    pub fn body(&self, id: FunctionId) -> Option<Cow<'a, Body>> {
        let body = self.module.functions[id].body.as_ref()?;
        Some(if self.options.full { Cow::Borrowed(body) } else { Cow::Owned(abridged(body, self.types, self.options)) })
    }

    /// C++ passes an empty class in no register. C would give its one byte a register, so it is passed as `NOTHING`.
    pub fn is_passed_as_nothing(&self, ty: TypeId) -> bool {
        self.options.full
            && self.types.as_record(ty).is_some_and(|it| self.types[it].complete)
            && self.types.is_empty(ty)
    }

    /// The lines that follow stand for this item.
    pub fn attribute(&self, item: Item, out: &mut Writer) {
        (out.span, out.source) = (self.module.symbol(item).span, self.module.source_of(item));
    }

    pub fn sentence(&self, reasons: &[Reason]) -> String {
        let mut sentences: Vec<_> = reasons.iter().map(|reason| reason.sentence(self.types)).collect();
        sentences.dedup();
        sentences.join(BETWEEN_REASONS)
    }

    pub fn record_name(&self, record: RecordId, form: Form) -> String {
        if let Some(part) = self.types.floating_part(record) {
            return format!("_Complex {}", self.type_name(part));
        }
        let keyword = if self.types[record].is_union { "union" } else { "struct" };
        let suffix = match form {
            Form::Complete => "",
            Form::Base => "__as_base",
            Form::Unpadded => "__unpadded",
        };
        format!("{keyword} {}{suffix}", self.records[record])
    }

    pub fn field_name(&self, field: &Field) -> String {
        names::identifier(&field.name)
    }

    pub fn type_name(&self, ty: TypeId) -> String {
        self.declaration(ty, "")
    }

    /// `ty` wrapped around a declarator, inside out as C has it.
    pub fn declaration(&self, ty: TypeId, declarator: &str) -> String {
        self.qualified_declaration(ty, "", declarator)
    }

    /// `qualifiers` is empty or ends in a space.
    pub fn qualified_declaration(&self, ty: TypeId, qualifiers: &str, declarator: &str) -> String {
        let specifier = match &self.types[ty] {
            Type::Void => "void",
            Type::Bool => "bool",
            Type::Int(kind) => kind.name(),
            Type::Float(kind) => float_name(*kind),
            Type::Vector { element, .. } => &format!("__attribute__((vector_size(16))) {}", self.type_name(*element)),
            Type::Record(record) => &self.record_name(*record, Form::Complete),
            Type::Pointer { pointee, to_const } => {
                let declarator = format!("{qualifiers}{declarator}");
                return self.pointer_declaration(*pointee, if *to_const { "const " } else { "" }, &declarator);
            }
            Type::Array { element, length } => {
                return self.qualified_declaration(*element, qualifiers, &format!("{declarator}[{length}]"));
            }
            Type::Function(signature) => {
                let parameters =
                    signature.parameters.iter().map(|&parameter| match self.is_passed_as_nothing(parameter) {
                        true => NOTHING.to_owned(),
                        false => self.type_name(parameter),
                    });
                return self.function_declaration(signature, declarator, parameters.collect());
            }
        };
        format!("{qualifiers}{specifier} {declarator}").trim_end().to_owned()
    }

    pub fn pointer_declaration(&self, pointee: TypeId, qualifiers: &str, declarator: &str) -> String {
        let binds_tighter = matches!(self.types[pointee], Type::Array { .. } | Type::Function(_));
        let declarator = if binds_tighter { format!("(*{declarator})") } else { format!("*{declarator}") };
        self.qualified_declaration(pointee, qualifiers, &declarator)
    }

    pub fn function_declaration(&self, signature: &Signature, declarator: &str, mut parameters: Vec<String>) -> String {
        match (parameters.is_empty(), signature.variadic) {
            (true, false) => parameters.push("void".to_owned()),
            (false, true) => parameters.push("...".to_owned()),
            // Before C23, `...` cannot stand alone.
            _ => {}
        }
        self.declaration(signature.result, &code::list(&format!("{declarator}("), parameters, ")"))
    }

    pub fn pointee(&self, ty: TypeId) -> Option<Pointee> {
        let Type::Pointer { pointee, to_const } = self.types[ty] else { return None };
        Some(Pointee { ty: pointee, is_const: to_const })
    }

    pub fn cast(&self, code: Code, ty: TypeId) -> Code {
        code.cast(&self.type_name(ty)).pointing_at(self.pointee(ty))
    }

    /// Casts to a plain pointer to `pointee`, a type that the module need not have.
    pub fn cast_to_pointer(&self, code: Code, pointee: TypeId) -> Code {
        code.cast(&self.pointer_declaration(pointee, "", ""))
            .pointing_at(Some(Pointee { ty: pointee, is_const: false }))
    }

    /// An integer, `bool` or pointer constant for a place that converts it to `ty`.
    pub fn converted_constant(&self, value: i128, ty: TypeId) -> Code {
        match self.types[ty] {
            Type::Int(kind) => literal::converted_integer(value, kind),
            _ => self.constant(value, ty),
        }
    }

    pub fn constant(&self, value: i128, ty: TypeId) -> Code {
        match self.types[ty] {
            Type::Bool => Code::atom(if value == 0 { "false" } else { "true" }),
            Type::Int(kind) => literal::integer(value, kind),
            Type::Vector { .. } => self.vector(self.lanes(value, ty), ty),
            Type::Pointer { .. } if value == 0 => Code::atom("NULL"),
            _ => self.cast(literal::converted_integer(IntKind::Long.wrap(value), IntKind::Long), ty),
        }
    }

    /// The lanes of a constant vector.
    pub fn lanes(&self, bits: i128, ty: TypeId) -> Vec<String> {
        let Type::Vector { element, length } = self.types[ty] else { return Vec::new() };
        let width = u128::BITS / u32::from(length);
        let lane = |index: u32| {
            let bits = bits as u128 >> (index * width) & (u128::MAX >> (u128::BITS - width));
            match self.types[element] {
                Type::Int(kind) => literal::converted_integer(kind.wrap(bits as i128), kind),
                _ => self.float(bits, element),
            }
        };
        (0..length.into()).map(|index| lane(index).item()).collect()
    }

    pub fn vector(&self, lanes: Vec<String>, ty: TypeId) -> Code {
        self.cast(Code::atom(braced(lanes)), ty)
    }

    pub fn float(&self, bits: u128, ty: TypeId) -> Code {
        literal::float(bits, if let Type::Float(kind) = self.types[ty] { kind } else { FloatKind::Double })
    }

    /// A literal that can initialise `ty`, an array or a pointer.
    pub fn string(&self, string: &StringLiteral, ty: TypeId) -> Code {
        let unit = match (string.unit_size, self.types.element(ty)) {
            (1, _) => IntKind::Char,
            (2, _) => IntKind::UnsignedShort,
            (_, Some(element)) if !self.types.is_signed(element) => IntKind::UnsignedInt,
            _ => IntKind::Int,
        };
        let pointee = (unit == IntKind::Char).then_some(Pointee { ty: TypeId::CHAR, is_const: false });
        literal::string(&string.bytes, unit).pointing_at(pointee)
    }

    /// A whole initialiser for `ty` in `form`, which is braced unless that is a complex number.
    pub fn initializer<T>(
        &self,
        (ty, form): (TypeId, Form),
        parts: &[(u64, T)],
        mut print: impl FnMut(&T, TypeId, Form) -> String,
    ) -> String {
        let Some(real) = self.types.as_record(ty).and_then(|record| self.types.floating_part(record)) else {
            return braced(self.initializer_items((ty, form), parts, print));
        };
        let part = |index: u64| {
            let listed = parts.iter().find(|(listed, _)| *listed == index);
            format!(
                "({})({})",
                self.type_name(real),
                listed.map_or("0".to_owned(), |(_, part)| print(part, real, form))
            )
        };
        code::list("__builtin_complex(", [0, 1].map(part).to_vec(), ")")
    }

    /// The items of a braced initialiser for `ty` in `form`. `print` spells a part, given its type and form.
    pub fn initializer_items<T>(
        &self,
        (ty, form): (TypeId, Form),
        parts: &[(u64, T)],
        mut print: impl FnMut(&T, TypeId, Form) -> String,
    ) -> Vec<String> {
        let mut items = Vec::new();
        if let Some(record) = self.types.as_record(ty) {
            let shape = self.shapes.get(record, form);
            // The names of the library's members differ with its headers.
            let is_by_position = !self.options.full
                && self.types[record].span.is_system()
                && !self.types[record].is_union
                && (0..).zip(parts).all(|(position, (index, _))| position == *index);
            for (index, part) in parts {
                let field = &self.types[record].fields[*index as usize];
                let Some(form) = shape.forms[*index as usize] else { continue };
                let designator = if is_by_position { String::new() } else { format!(".{} = ", self.field_name(field)) };
                items.push(designator + &print(part, field.ty, form));
            }
        } else {
            let (element, mut next) = (self.types.element(ty).unwrap_or(ty), 0);
            for (index, part) in parts {
                let designator = if *index == next { String::new() } else { format!("[{index}] = ") };
                items.push(designator + &print(part, element, Form::Complete));
                next = index + 1;
            }
        }
        items
    }
}

/// `items` as a braced initialiser.
pub fn braced(items: Vec<String>) -> String {
    code::list("{", items, "}")
}
