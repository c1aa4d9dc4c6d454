//! Turns one block into cells: its objects, their parts, and their values and states.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cell::RefCell;

use super::cell::{Cell, Id, State};
use super::change::{Home, Serial, View};
use super::ids::{Ids, Key};
use super::scene::{Block, Scene};
use crate::trace::Table;
use crate::types::{Kind, Part, Role, Type};
use crate::value::{self, Bits, Live, Memory, Stretch};

pub const MOST_ELEMENTS: usize = 100;
/// Of one block. Beyond them, arrays and objects are shown without their parts.
const MOST_CELLS: usize = 1500;
const MOST_SPARE_SLOTS: usize = 16;
const MOST_BYTES_SHOWN: usize = 256;

/// The cells of a block, whose arrows do not yet know their targets.
#[derive(Default)]
pub struct Draft {
    pub cells: Vec<Cell>,
    pub arrows: Vec<Arrow>,
    /// The blocks that its containers hold: each with the container's cell, and what it is to be shown as.
    pub claims: Vec<(Serial, Id, View)>,
    pub read: Vec<Serial>,
}

pub struct Arrow {
    /// An index into the draft's cells.
    pub from: usize,
    pub target: usize,
    pub pointee: Option<&'static Type>,
}

/// An object to be painted.
#[derive(Clone, Copy)]
pub struct Subject {
    pub address: usize,
    pub ty: &'static Type,
    /// That of what it is part of.
    pub state: State,
    pub part: Option<&'static Part>,
}

pub struct Painter<'a> {
    pub scene: &'a Scene,
    pub serial: Serial,
    pub block: &'a Block,
    pub ids: &'a mut Ids,
    pub draft: Draft,
    read: RefCell<Vec<Serial>>,
    /// Tells apart the members of the unions that are being painted, whose parts may be alike in type and address.
    alternative: usize,
}

impl Memory for Painter<'_> {
    fn read(&self, address: usize, into: &mut [u8]) -> Option<()> {
        let Some(block) = self.source(address).filter(|block| block.birth.home != Home::ReadOnly) else {
            return Live::is_constant(address, address.checked_add(into.len())?).then(|| Live.read(address, into))?;
        };
        let offset = address - block.birth.address;
        into.copy_from_slice(block.image.bytes.get(offset..offset + into.len())?);
        Some(())
    }

    fn is_unset(&self, address: usize, size: usize) -> bool {
        self.source(address)
            .is_some_and(|block| block.image.is_unset(block.birth.address, address - block.birth.address, size))
    }
}

pub fn paint(scene: &Scene, serial: Serial, ids: &mut Ids) -> Draft {
    let Some((block, view)) = scene.blocks.get(&serial).and_then(|block| Some((block, block.birth.view.as_ref()?)))
    else {
        return Draft::default();
    };
    let mut painter =
        Painter { scene, serial, block, ids, draft: Draft::default(), read: RefCell::default(), alternative: 0 };
    painter.outermost(view);
    Draft { read: painter.read.take(), ..painter.draft }
}

impl Painter<'_> {
    fn outermost(&mut self, view: &View) {
        let (block, birth) = (self.block, &self.block.birth);
        let state = if block.has_ended { State::Freed } else { State::Alive };
        let id = self.ids.of(self.serial, Key::Outermost);
        let (address, size, owner) = (birth.address, birth.size, block.owner.map_or(0, |(_, cell)| cell));
        let index = self.add(Cell {
            id,
            kind: "array",
            name: birth.name.into(),
            address,
            size,
            state,
            owner,
            ..Cell::default()
        });
        match view {
            &View::One(address, ty) => self.fill(index, Subject { address, ty, state, part: None }),
            View::Many(element, stretch) => self.stretch(index, element, stretch),
            View::Text(character, stretch) => {
                let text = value::characters(self, stretch.first, character, stretch.live.len());
                self.cell(index).ty = character.array_name(size / character.size).into();
                self.cell(index).value = text.unwrap_or_default().into();
            }
            &View::Address(ty) if birth.name == "this" => {
                // In a lambda, `this` means something else.
                self.cell(index).name = if ty.is_closure() { "its closure" } else { "this" }.into();
                self.cell(index).ty = format!("{}*", ty.name()).into();
                self.pointer(index, "pointer", address, Some(ty));
            }
            &View::Address(ty) => {
                self.cell(index).ty = ty.name().into();
                self.pointer(index, "reference", address, Some(ty));
            }
            View::Exception(address, name, message) => {
                let cell = self.cell(index);
                (cell.size, cell.address) = (cell.size - (address - cell.address), *address);
                (cell.kind, cell.ty, cell.value) =
                    ("object", String::from(&**name).into(), String::from(&**message).into());
            }
            View::Bytes => self.cell(index).value = value::counted(size, "byte").into(),
            View::Table(table) => self.table(index, table),
            &View::Code(title) => {
                *self.cell(index) = Cell { id, kind: "function", name: title.into(), address, ..Cell::default() }
            }
        }
        let shown = block.image.bytes.get(self.cell(index).address - address..).unwrap_or_default();
        self.cell(index).bytes = shown[..shown.len().min(self.cell(index).size).min(MOST_BYTES_SHOWN)].into();
    }

    fn source(&self, address: usize) -> Option<&Block> {
        if (self.block.birth.address..self.block.end()).contains(&address) {
            return Some(self.block);
        }
        let (serial, block) = self.scene.holding(address)?;
        self.read.borrow_mut().push(serial);
        Some(block)
    }

    pub fn cell(&mut self, index: usize) -> &mut Cell {
        &mut self.draft.cells[index]
    }

    fn add(&mut self, cell: Cell) -> usize {
        self.draft.cells.push(cell);
        self.draft.cells.len() - 1
    }

    pub fn add_part(&mut self, outer: usize, key: Key, cell: Cell) -> usize {
        let id = self.ids.of(self.serial, key);
        self.cell(outer).parts.push(id);
        self.add(Cell { id, ..cell })
    }

    pub fn add_subject(&mut self, outer: usize, name: Cow<'static, str>, subject: Subject) {
        let key = Key::of(subject.address, subject.ty, subject.part, self.alternative);
        let index = self.add_part(outer, key, Cell { name, ..Cell::default() });
        self.fill(index, subject);
    }

    /// A part that the library or the compiler keeps, and that has no declaration.
    pub fn add_hidden(&mut self, outer: usize, kind: &'static str, name: &'static str) -> usize {
        let (key, state) = (Key::Hidden(self.cell(outer).id, name), self.cell(outer).state);
        let state = if state == State::Freed { state } else { State::Alive };
        self.add_part(outer, key, Cell { kind, name: name.into(), state, ..Cell::default() })
    }

    /// Stands for the elements that are left out, which lie in these bytes.
    pub fn add_more(&mut self, outer: usize, text: String, address: usize, size: usize) -> Id {
        let key = Key::Hidden(self.cell(outer).id, "more");
        let index =
            self.add_part(outer, key, Cell { kind: "more", value: text.into(), address, size, ..Cell::default() });
        self.cell(index).id
    }

    fn fill(&mut self, index: usize, subject: Subject) {
        let Subject { address, ty, part, .. } = subject;
        let (state, bits) = (self.state_of(subject), part.and_then(Bits::of));
        let mark = self.block.marks.get(&(address, ty.identity())).map(|(_, mark)| mark);
        let object = mark.and_then(|mark| mark.name.clone());
        let cell = self.cell(index);
        let site = mark.and_then(|mark| mark.site).filter(|_| state == State::Suspended);
        (cell.file, cell.line) = site.map_or(("", 0), |site| (site.file(), site.line as usize));
        (cell.address, cell.size, cell.bits) = (address, bits.map_or(ty.size, Bits::size), bits);
        (cell.ty, cell.object, cell.state) = (ty.name().into(), object, state);
        let ty = ty.element.filter(|_| ty.kind == Kind::Wrapper).unwrap_or(ty);
        let subject = Subject { ty, state, ..subject };
        match ty.kind {
            Kind::Class | Kind::Union => self.object(index, subject),
            Kind::Array => self.array(index, subject),
            Kind::Opaque | Kind::Function => self.cell(index).kind = "value",
            Kind::Bool
            | Kind::Character
            | Kind::Signed
            | Kind::Unsigned
            | Kind::Float
            | Kind::Enum
            | Kind::FieldPointer => {
                self.cell(index).kind = "value";
                let text = value::scalar(self, address, ty, bits).filter(|_| state != State::Raw);
                self.show(index, text);
            }
            _ if part.is_some_and(|part| part.role == Role::Vptr) => {
                self.cell(index).ty = Cow::default();
                self.pointer(index, "vptr", address, None);
            }
            Kind::Pointer => self.pointer(index, "pointer", address, ty.element),
            Kind::Reference => self.pointer(index, "reference", address, ty.element),
            Kind::Iterator => self.pointer(index, "iterator", address, ty.element),
            Kind::MethodPointer => self.method_pointer(index, address),
            _ => self.library_object(index, subject),
        }
    }

    fn state_of(&self, Subject { address, ty, state: outer, .. }: Subject) -> State {
        let mark = self.block.marks.get(&(address, ty.identity())).map(|(_, mark)| mark);
        let holds = |digest| value::digest(self, address, ty.size) == Some(digest);
        match mark {
            _ if outer.has_ended() => outer,
            Some(mark) if mark.holds_while.is_none_or(holds) => mark.state,
            Some(_) => State::Alive,
            None if outer == State::Raw => outer,
            None if ty.kind != Kind::Class || ty.parts().is_empty() => State::Alive,
            None if outer == State::Building && ty.is_users() && (ty.has_destructor() || ty.is_dynamic()) => State::Raw,
            None if self.is_unset(address, ty.size) => State::Raw,
            None => State::Alive,
        }
    }

    /// Without a value, the cell has never been set.
    pub fn show(&mut self, index: usize, value: Option<String>) {
        let (address, size) = (self.cell(index).address, self.cell(index).size);
        let is_watched =
            address.wrapping_add(size).wrapping_sub(self.block.birth.address) <= self.block.image.bytes.len();
        let cell = self.cell(index);
        match value {
            Some(value) => cell.value = value.into(),
            None if cell.state.has_ended() => {}
            None if is_watched => (cell.value, cell.state) = (value::UNSET.into(), State::Raw),
            None => cell.value = value::MORE.into(),
        }
    }

    fn object(&mut self, index: usize, subject: Subject) {
        let role = subject.part.map(|part| part.role);
        let is_base = matches!(role, Some(Role::Base | Role::VirtualBase));
        let cell = self.cell(index);
        cell.kind = if is_base { "base" } else { "object" };
        cell.is_virtual = role == Some(Role::VirtualBase);
        cell.is_library = !subject.ty.is_users()
            && subject.ty.parts().iter().all(|part| part.role != Role::Member)
            && !(is_base && subject.ty.is_dynamic());
        if is_base {
            cell.size = subject.ty.size_as_base();
        }
        // Which member of a union is alive is not known, so only those that any bytes will do for are read.
        let is_safe = |part: &Part| subject.ty.kind == Kind::Class || !part.ty.has_destructor();
        let around = self.alternative;
        for part in
            subject.ty.parts().iter().filter(|part| !(is_base && part.role == Role::VirtualBase) && is_safe(part))
        {
            if self.draft.cells.len() >= MOST_CELLS {
                self.add_more(index, "more".into(), subject.address, subject.ty.size);
                break;
            }
            let inner = Subject { address: subject.address + part.offset, ty: part.ty, part: Some(part), ..subject };
            if subject.ty.kind == Kind::Union {
                self.alternative = around.rotate_left(16) ^ core::ptr::from_ref(part).addr();
            }
            self.add_subject(index, part.name().into(), inner);
        }
        self.alternative = around;
    }

    fn array(&mut self, index: usize, subject: Subject) {
        let Subject { address, ty, state, .. } = subject;
        self.cell(index).kind = "array";
        let Some(element) = ty.element else { return };
        // Objects that the program has built in an array of bytes.
        let marks = self
            .block
            .marks
            .range((address, 0)..(address + ty.size, 0))
            .filter(|_| element.size == 1 && !element.is_users());
        let mut end = address;
        for (&(address, _), &(ty, _)) in marks.filter(|(_, (_, mark))| mark.name.is_some()).take(MOST_ELEMENTS) {
            if address >= end && address + ty.size <= subject.address + subject.ty.size && !ty.contains(subject.ty) {
                self.add_subject(
                    index,
                    format!("[{}]", address - subject.address).into(),
                    Subject { address, ty, state, part: None },
                );
                end = address + ty.size;
            }
        }
        if end == address {
            self.elements(index, element, &Stretch { first: address, slots: ty.count, live: 0..ty.count, node: None });
        }
    }

    fn stretch(&mut self, index: usize, element: &'static Type, stretch: &Stretch) {
        let Some((node, links)) = stretch.node else {
            self.cell(index).ty = element.array_name(stretch.slots).into();
            if stretch.first > self.block.birth.address {
                let (cookie, count) =
                    (self.add_hidden(index, "value", "cookie"), self.word(stretch.first - size_of::<usize>()));
                self.cell(cookie).value = count.map(|count| format!("{count}")).unwrap_or_default().into();
            }
            return self.elements(index, element, stretch);
        };
        (self.cell(index).kind, self.cell(index).ty) = ("object", "node".into());
        for &(name, word) in links {
            let link = self.add_hidden(index, "pointer", name);
            (self.cell(link).address, self.cell(link).size) = (node + word * size_of::<usize>(), size_of::<usize>());
            self.pointer(link, "pointer", node + word * size_of::<usize>(), None);
        }
        let state = self.cell(index).state;
        self.add_subject(index, Cow::default(), Subject { address: stretch.first, ty: element, state, part: None });
    }

    fn elements(&mut self, index: usize, element: &'static Type, stretch: &Stretch) {
        let outer = self.cell(index).state;
        let is_owned = index == 0 && self.block.owner.is_some();
        if element.kind == Kind::Character && outer != State::Raw && !is_owned {
            self.cell(index).value =
                value::terminated(self, stretch.first, element, stretch.slots).unwrap_or_default().into();
        }
        // A deque's first chunk is empty at its start.
        let first = if stretch.live.start > MOST_SPARE_SLOTS { stretch.live.start } else { 0 };
        for slot in first..stretch.slots {
            let address = stretch.first + slot * element.size;
            let is_spare = is_owned && slot >= stretch.live.end + MOST_SPARE_SLOTS;
            if is_spare || slot >= stretch.live.start + MOST_ELEMENTS || self.draft.cells.len() >= MOST_CELLS {
                let left = stretch.slots - slot;
                self.add_more(index, format!("{left} more"), address, left * element.size);
                break;
            }
            let state = if stretch.live.contains(&slot) || outer.has_ended() { outer } else { State::Raw };
            self.add_subject(index, format!("[{slot}]").into(), Subject { address, ty: element, state, part: None });
        }
    }

    fn pointer(&mut self, index: usize, kind: &'static str, address: usize, pointee: Option<&'static Type>) {
        self.cell(index).kind = kind;
        let state = self.cell(index).state;
        match self.word(address).filter(|_| state != State::Raw && !state.has_ended()) {
            Some(target) => self.point(index, target, pointee),
            None => self.show(index, None),
        }
    }

    pub fn point(&mut self, from: usize, target: usize, pointee: Option<&'static Type>) {
        if target == 0 {
            self.cell(from).value = "null".into();
        } else {
            self.draft.arrows.push(Arrow { from, target, pointee });
        }
    }

    /// A virtual function is one more than its slot's offset [ABI 2.3.2].
    fn method_pointer(&mut self, index: usize, address: usize) {
        match self.word(address).filter(|pointer| pointer % 2 == 1) {
            Some(offset) => {
                self.cell(index).kind = "value";
                self.show(index, Some(format!("the virtual function at vptr[{}]", offset / size_of::<usize>())));
            }
            None => self.pointer(index, "pointer", address, None),
        }
    }

    fn table(&mut self, index: usize, table: &Table) {
        (self.cell(index).kind, self.cell(index).name) = ("vtable", table.title.into());
        for (slot, title) in table.slots().enumerate().take(MOST_CELLS) {
            let (address, size) = (table.address + slot * size_of::<usize>(), size_of::<usize>());
            let cell = Cell {
                kind: "slot",
                name: format!("[{slot}]").into(),
                value: title.into(),
                address,
                size,
                ..Cell::default()
            };
            self.add_part(index, Key::Object(address, 0, 0), cell);
        }
    }
}
