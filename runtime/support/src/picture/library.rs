//! Paints the library's strings, containers and smart pointers by what they hold.
//!
//! A container's elements are cells of the blocks that they lie in. The container lists them, and claims those blocks.

use alloc::format;
use alloc::string::{String, ToString};

use super::cell::State;
use super::change::{Home, View};
use super::ids::Key;
use super::paint::{MOST_ELEMENTS, Painter, Subject};
use crate::types::{Kind, Type};
use crate::value::{self, Contents, Memory, shapes};

const SMALL_TARGET: usize = 16;

impl Painter<'_> {
    pub fn library_object(&mut self, index: usize, subject: Subject) {
        let kind = subject.ty.kind;
        self.cell(index).kind = match kind {
            Kind::String => "string",
            Kind::StringView | Kind::Span => "view",
            Kind::UniquePointer | Kind::SharedPointer | Kind::WeakPointer => "smart",
            Kind::Optional | Kind::Variant => "object",
            Kind::Callable | Kind::BitSet => "value",
            _ => "container",
        };
        self.cell(index).is_weak = kind == Kind::WeakPointer;
        let read = match kind {
            _ if subject.state == State::Raw || subject.state.has_ended() => None,
            Kind::UniquePointer | Kind::SharedPointer | Kind::WeakPointer => self.smart_pointer(index, subject),
            Kind::Optional | Kind::Variant => self.holder(index, subject),
            Kind::StringView | Kind::Span => self.view(index, subject),
            Kind::Callable if self.callable(index, subject).is_some() => Some(()),
            Kind::Callable | Kind::BitVector | Kind::BitSet => {
                let text = value::text(self, subject.address, subject.ty, &|_, _| None);
                Some(text).filter(|text| text != value::UNSET).map(|text| self.show(index, Some(text)))
            }
            _ => self.container(index, subject),
        };
        if read.is_none() {
            self.show(index, None);
        }
    }

    fn smart_pointer(&mut self, index: usize, Subject { address, ty, .. }: Subject) -> Option<()> {
        let owner = shapes::owner(self, address, ty)?;
        self.show(index, Some(owner.owners.map_or(String::new(), |owners| value::counted(owners, "owner"))));
        self.point(index, owner.target, ty.element);
        Some(())
    }

    fn holder(&mut self, index: usize, subject: Subject) -> Option<()> {
        match shapes::held(self, subject.address, subject.ty)? {
            Some(ty) => {
                let name = if subject.ty.kind == Kind::Optional { "value" } else { ty.name() };
                self.add_subject(index, name.into(), Subject { ty, part: None, ..subject });
            }
            None => self.show(index, Some("empty".into())),
        }
        Some(())
    }

    /// A small target lies in the `std::function` itself, and another on the heap.
    fn callable(&mut self, index: usize, subject: Subject) -> Option<()> {
        let ty = *self.scene.callables.get(&shapes::invoker(self, subject.address)?)?;
        let is_its_block = |&target: &usize| {
            self.scene.holding(target).is_some_and(|(_, block)| {
                let birth = &block.birth;
                (birth.home, birth.address, birth.size) == (Home::Heap, target, ty.size)
                    && (ty.size > SMALL_TARGET || ty.has_destructor() || birth.view == Some(View::One(target, ty)))
            })
        };
        if let Some(target) = self.word(subject.address).filter(is_its_block) {
            self.cell(index).kind = "smart";
            self.point(index, target, Some(ty));
        } else if ty.size <= SMALL_TARGET && !ty.has_destructor() {
            self.cell(index).kind = "object";
            self.add_subject(index, "target".into(), Subject { ty, part: None, ..subject });
        } else {
            return None;
        }
        Some(())
    }

    /// It owns nothing, so it has an arrow, which can dangle.
    fn view(&mut self, index: usize, Subject { address, ty, .. }: Subject) -> Option<()> {
        let contents = shapes::contents(self, address, ty, 0)?;
        let text = value::text(self, address, ty, &|_, _| None);
        self.show(index, Some(if text == value::UNSET { value::MORE.into() } else { text }));
        if contents.size != Some(0) {
            self.point(index, contents.entry, ty.element);
        }
        Some(())
    }

    fn container(&mut self, index: usize, Subject { address, ty, .. }: Subject) -> Option<()> {
        let (contents, element) = (shapes::contents(self, address, ty, MOST_ELEMENTS)?, ty.element?);
        let text = match (ty.kind, contents.size) {
            (Kind::String, Some(size)) => value::characters(self, contents.entry, element, size),
            (_, Some(size)) => Some(value::counted(size, "element")),
            (_, None) => Some(format!("over {}", value::counted(contents.stretches.len(), "element"))),
        };
        self.show(index, Some(text.unwrap_or(value::MORE.into())));
        self.insides(index, ty, &contents);
        self.claim(index, ty, element, &contents);
        Some(())
    }

    /// What shows when it is opened.
    fn insides(&mut self, index: usize, ty: &'static Type, contents: &Contents) {
        let (entry, pointee) = match ty.kind {
            Kind::Tree => ("root", None),
            Kind::List | Kind::ForwardList | Kind::HashTable => ("first", None),
            _ => ("data", ty.element),
        };
        let pointer = self.add_hidden(index, "pointer", entry);
        if self.cell(index).holds(contents.entry) {
            self.cell(pointer).value = if ty.kind == Kind::String { "in the string itself" } else { "none" }.into();
        } else {
            self.point(pointer, contents.entry, pointee);
        }
        let room = if ty.kind == Kind::HashTable { "buckets" } else { "capacity" };
        for (name, number) in [("size", contents.size), (room, contents.capacity)] {
            if let Some(number) = number {
                let figure = self.add_hidden(index, "value", name);
                self.cell(figure).value = number.to_string().into();
            }
        }
    }

    fn claim(&mut self, index: usize, ty: &Type, element: &'static Type, contents: &Contents) {
        let (scene, container) = (self.scene, self.cell(index).id);
        for stretch in &contents.stretches {
            let start = stretch.node.map_or(stretch.first, |(node, _)| node);
            let end = stretch.first.saturating_add(stretch.slots * element.size);
            // An allocator's own arena holds more than this container, and is shown as what it is.
            let Some((serial, _)) = scene.holding(start).filter(|&(serial, block)| {
                let is_all = block.birth.address == start
                    && (end..=end + stretch.slots * element.size + 16).contains(&block.end());
                is_all && block.birth.home == Home::Heap && serial != self.serial
            }) else {
                continue;
            };
            let view = if ty.kind == Kind::String { View::Text } else { View::Many };
            self.draft.claims.push((serial, container, view(element, stretch.clone())));
            let room = if ty.kind == Kind::String { 0 } else { MOST_ELEMENTS - self.cell(index).contents.len() };
            for slot in stretch.live.clone().take(room) {
                let id = self.ids.of(serial, Key::of(stretch.first + slot * element.size, element, None, 0));
                self.cell(index).contents.push(id);
            }
        }
    }
}
