//! A value in a few words: `{id = 404, name = "dee"}`. It holds no address, so a trace is the same at every run.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Bits, MORE, Memory, UNSET, shapes};
use crate::types::{Kind, Role, Type};

const MOST_ITEMS: usize = 5;
const DEEPEST: usize = 2;

/// Names the object of this type at this address, if it can.
pub type Namer<'a> = &'a dyn Fn(usize, &'static Type) -> Option<String>;

pub fn text(memory: &dyn Memory, address: usize, ty: &Type, namer: Namer) -> String {
    Summary { memory, namer, depth: 0 }.text(address, ty, None)
}

#[derive(Clone, Copy)]
struct Summary<'a> {
    memory: &'a dyn Memory,
    namer: Namer<'a>,
    depth: usize,
}

impl Summary<'_> {
    fn text(self, address: usize, ty: &Type, bits: Option<Bits>) -> String {
        self.read(address, ty, bits).unwrap_or_else(|| UNSET.into())
    }

    fn read(self, address: usize, ty: &Type, bits: Option<Bits>) -> Option<String> {
        let (memory, inner) = (self.memory, Self { depth: self.depth + 1, ..self });
        let each = |element: &Type, addresses: &mut dyn Iterator<Item = usize>| {
            self.list(&mut addresses.map(|address| inner.text(address, element, None)))
        };
        Some(match ty.kind {
            Kind::Opaque | Kind::Function | Kind::Union | Kind::MethodPointer | Kind::Iterator => MORE.into(),
            Kind::Bool
            | Kind::Character
            | Kind::Signed
            | Kind::Unsigned
            | Kind::Float
            | Kind::Enum
            | Kind::FieldPointer => super::scalar(memory, address, ty, bits)?,
            Kind::Wrapper => self.read(address, ty.element?, None)?,
            Kind::Pointer | Kind::Reference => self.pointer(memory.word(address)?, ty),
            Kind::UniquePointer | Kind::SharedPointer | Kind::WeakPointer => {
                self.pointer(shapes::owner(memory, address, ty)?.target, ty)
            }
            Kind::Class => {
                let mut members = Vec::new();
                inner.gather_members(address, ty, true, &mut members);
                if members.is_empty() && !ty.is_users() { MORE.into() } else { self.list(&mut members.into_iter()) }
            }
            Kind::Array => {
                let element = ty.element?;
                let text =
                    (element.kind == Kind::Character).then(|| super::terminated(memory, address, element, ty.count));
                text.flatten()
                    .unwrap_or_else(|| each(element, &mut (0..ty.count).map(|index| address + index * element.size)))
            }
            Kind::String | Kind::StringView => {
                let contents = shapes::contents(memory, address, ty, 0)?;
                super::characters(memory, contents.entry, ty.element?, contents.size?)?
            }
            Kind::Span | Kind::Vector | Kind::Deque | Kind::List | Kind::ForwardList | Kind::Tree | Kind::HashTable => {
                each(ty.element?, &mut shapes::contents(memory, address, ty, MOST_ITEMS + 1)?.elements(ty.element?))
            }
            Kind::BitVector => {
                let (size, first) = shapes::bits(memory, address, ty)?;
                format!("{{{}}}", self.bits(first, 0..size))
            }
            Kind::BitSet => self.bits(address, (0..ty.count).rev()),
            Kind::Optional | Kind::Variant => {
                shapes::held(memory, address, ty)?.map_or("empty".into(), |held| self.text(address, held, None))
            }
            Kind::Callable => if shapes::invoker(memory, address)? != 0 { "a function" } else { "empty" }.into(),
        })
    }

    fn bits(self, first: usize, mut indices: impl Iterator<Item = usize>) -> String {
        let bit = |index: usize| match self.memory.number(first.wrapping_add(index / 8), 1) {
            Some(byte) => ["0", "1"][(byte >> (index % 8) & 1) as usize],
            None => UNSET,
        };
        let shown: String = indices.by_ref().take(super::MOST_CHARACTERS).map(bit).collect();
        shown + indices.next().map_or("", |_| MORE)
    }

    fn pointer(self, target: usize, ty: &Type) -> String {
        let Some(pointee) = ty.element.filter(|_| target != 0) else {
            return if target == 0 { "null" } else { MORE }.into();
        };
        let is_text = pointee.kind == Kind::Character && ty.kind != Kind::Reference;
        let text = is_text.then(|| super::terminated(self.memory, target, pointee, usize::MAX)).flatten();
        text.or_else(|| Some(format!("&{}", (self.namer)(target, pointee)?))).unwrap_or_else(|| MORE.into())
    }

    /// Those of its bases too.
    fn gather_members(self, address: usize, ty: &Type, is_complete: bool, members: &mut Vec<String>) {
        for part in ty.parts() {
            let address = address.wrapping_add(part.offset);
            match part.role {
                _ if members.len() > MOST_ITEMS => return,
                Role::Base => self.gather_members(address, part.ty, false, members),
                Role::VirtualBase if is_complete => self.gather_members(address, part.ty, false, members),
                Role::Member => {
                    let value =
                        if self.depth > DEEPEST { String::new() } else { self.text(address, part.ty, Bits::of(part)) };
                    let is_named = ty.is_users() && !part.name().is_empty();
                    members.push(if is_named { format!("{} = {value}", part.name()) } else { value });
                }
                Role::VirtualBase | Role::Vptr | Role::Enumerator => {}
            }
        }
    }

    fn list(self, items: &mut dyn Iterator<Item = String>) -> String {
        let mut shown: Vec<_> = items.take(if self.depth < DEEPEST { MOST_ITEMS } else { 0 }).collect();
        shown.extend(items.next().map(|_| MORE.into()));
        format!("{{{}}}", shown.join(", "))
    }
}
