//! The descriptions of types as globals, word by word as `runtime/support/src/types.rs` reads them. The module
//! `describe` decides what they say.

use glassc_frontend::linkage;
use glassc_frontend::program as cpp;

use super::{Datum, Unit};
use crate::describe::{self, Description, Part, kinds};
use crate::ir::{Data, Global, GlobalRole, Linkage, Span, StringLiteral, Target, TypeId};
use crate::mangle::{self, Variant};

const WORD: i64 = 8;
const HEADER_WORDS: i64 = 7;

struct Heading {
    name: String,
    size: u64,
    align: u64,
    flags: u8,
}

impl Unit<'_> {
    /// A class that is incomplete here may be described by another unit.
    pub(super) fn declare_description(&mut self, ty: cpp::Type) -> Global {
        if self.is_describable(ty) && (linkage::is_internal_type(self.program, ty) || self.has_variable_bound(ty)) {
            return self.declare_words(format!("__glassc_local_type_{}", ty.as_u32()), Linkage::Internal);
        }
        let linkage = if self.is_describable(ty) { Linkage::Inline } else { Linkage::WeakImport };
        self.declare_words(format!("__glassc_type_{}", mangle::type_encoding(self.program, ty.into())), linkage)
    }

    pub(super) fn declare_frame_description(&mut self, function: cpp::FunctionId) -> Global {
        let is_internal = linkage::of_function(self.program, function) == linkage::Linkage::Internal;
        let name = format!("__glassc_frame_{}", mangle::function(self.program, function, Variant::Complete));
        self.declare_words(name, if is_internal { Linkage::Internal } else { Linkage::Inline })
    }

    /// Its data tells its length, and so must end in a word that is not zero.
    fn declare_words(&mut self, name: String, linkage: Linkage) -> Global {
        let (symbol, words) = (self.symbol(name, linkage, Span::default()), self.array_of(TypeId::VOID_POINTER, 0));
        Global { read_only: true, ..self.plain_global(symbol, words, GlobalRole::Variable) }
    }

    fn is_describable(&self, ty: cpp::Type) -> bool {
        let types = &self.program.types;
        types.class(types.innermost_element(ty)).is_none_or(|class| self.program[class].is_complete())
    }

    /// Such a type has no mangled name.
    fn has_variable_bound(&self, ty: cpp::Type) -> bool {
        match self.program.types.kind(ty) {
            cpp::TypeKind::Array { bound: cpp::Bound::Variable(_), .. } => true,
            cpp::TypeKind::Array { element: inner, .. }
            | cpp::TypeKind::Pointer(inner)
            | cpp::TypeKind::LvalueReference(inner)
            | cpp::TypeKind::RvalueReference(inner) => self.has_variable_bound(inner),
            _ => false,
        }
    }

    pub(super) fn description_data(&mut self, ty: cpp::Type) -> Data {
        let program = self.program;
        let (size, align, flags) = (program.size_of(ty), program.align_of(ty), describe::flags(program, ty));
        let heading = Heading { name: program.type_text(ty), size, align, flags };
        self.words(Datum::Description(ty), &heading, &describe::describe(program, ty))
    }

    /// It shows as a class whose members are the coroutine's variables.
    pub(super) fn frame_description_data(&mut self, function: cpp::FunctionId) -> Data {
        let (program, frame) = (self.program, self.frame_type(function));
        let types = &self.module.types;
        let given = program[function].body.iter().flat_map(|body| body.frame_variables()).zip(1..);
        let variables = given.chain(self.frame_locals.get(&function).into_iter().flatten().copied());
        let description =
            describe::frame(program, function, variables.map(|(id, index)| (id, types.field(frame, index).offset)));
        let name = format!("{}()", program.function_name_text(function));
        let heading = Heading { name, size: types.size(frame), align: types.align(frame), flags: kinds::IS_USERS };
        self.words(Datum::FrameDescription(function), &heading, &description)
    }

    fn words(&mut self, own: Datum, heading: &Heading, description: &Description) -> Data {
        let codes = description.kind as u64 | u64::from(heading.flags) << 8 | heading.align << 32;
        let mut words = vec![
            text_data(&heading.name),
            Data::Int(heading.size.into()),
            Data::Int(codes.into()),
            description.element.map_or(Data::Int(0), |element| self.description_address(element)),
            Data::Int(description.count.into()),
            Data::Int(description.parts.len() as i128),
            self.address_of(own, HEADER_WORDS * WORD),
        ];
        words.extend(description.parts.iter().flat_map(|part| self.part_data(part)));
        Data::Aggregate((0..).zip(words).collect())
    }

    fn part_data(&mut self, part: &Part) -> [Data; 5] {
        let codes = part.role as u64 | part.first_bit << 8 | u64::from(part.bit_width) << 16;
        [
            self.description_address(part.ty),
            Data::Int(part.offset.into()),
            Data::Int(codes.into()),
            self.site_data(part.declaration),
            text_data(&part.name),
        ]
    }

    pub fn description_address(&mut self, ty: cpp::Type) -> Data {
        self.address_of(Datum::Description(ty.unqualified()), 0)
    }
}

pub(crate) fn text_data(text: &str) -> Data {
    Data::Address { target: Target::String(StringLiteral::of(text)), addend: 0 }
}
