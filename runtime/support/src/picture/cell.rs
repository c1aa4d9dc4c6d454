//! One box of the picture, and how it is written: only the keys that differ from what the page already has.

use alloc::borrow::Cow;
use alloc::rc::Rc;
use alloc::vec::Vec;

use crate::json::{Json, Value};
use crate::value::Bits;

pub type Id = u32;

#[derive(Clone, Default)]
pub struct Cell {
    pub id: Id,
    pub kind: &'static str,
    pub name: Cow<'static, str>,
    pub ty: Cow<'static, str>,
    pub object: Option<Rc<str>>,
    pub address: usize,
    pub size: usize,
    pub bits: Option<Bits>,
    pub value: Cow<'static, str>,
    pub state: State,
    pub parts: Vec<Id>,
    pub contents: Vec<Id>,
    pub to: Id,
    pub is_dangling: bool,
    pub is_weak: bool,
    pub is_virtual: bool,
    pub is_library: bool,
    pub bytes: Vec<u8>,
    pub file: &'static str,
    pub line: usize,
    pub owner: Id,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum State {
    Raw,
    Building,
    #[default]
    Alive,
    Moved,
    Suspended,
    Destroying,
    Destroyed,
    Freed,
}

impl State {
    pub fn has_ended(self) -> bool {
        matches!(self, Self::Destroyed | Self::Freed)
    }

    fn word(self) -> &'static str {
        match self {
            Self::Raw => "raw",
            Self::Building => "building",
            Self::Alive => "",
            Self::Moved => "moved",
            Self::Suspended => "suspended",
            Self::Destroying => "destroying",
            Self::Destroyed => "destroyed",
            Self::Freed => "freed",
        }
    }
}

impl Cell {
    pub fn holds(&self, address: usize) -> bool {
        address.wrapping_sub(self.address) < self.size
    }

    /// Adds a patch to an open list, if anything has changed.
    pub fn write_change(&self, before: Option<&Cell>, json: &mut Json) {
        let blank = Cell::default();
        let (now, before) = (self.keys(), before.unwrap_or(&blank).keys());
        let mut changes = now.iter().zip(&before).filter(|(new, old)| new.1 != old.1).peekable();
        if changes.peek().is_none() {
            return;
        }
        json.open('{');
        json.pair("id", Value::Number(self.id as usize));
        for (&(key, value), _) in changes {
            json.pair(key, if value.is_blank() { Value::Null } else { value });
        }
        json.close('}');
    }

    fn keys(&self) -> [(&'static str, Value<'_>); 20] {
        [
            ("kind", Value::Text(self.kind)),
            ("name", Value::Text(&self.name)),
            ("type", Value::Text(&self.ty)),
            ("object", Value::Text(self.object.as_deref().unwrap_or(""))),
            ("address", Value::Number(self.address)),
            ("size", Value::Number(self.size)),
            ("bits", self.bits.map_or(Value::Null, |bits| Value::Pair([bits.first.into(), bits.width.into()]))),
            ("value", Value::Text(&self.value)),
            ("state", Value::Text(self.state.word())),
            ("parts", Value::List(&self.parts)),
            ("contents", Value::List(&self.contents)),
            ("to", Value::Number(self.to as usize)),
            ("dangling", Value::Flag(self.is_dangling)),
            ("weak", Value::Flag(self.is_weak)),
            ("virtual", Value::Flag(self.is_virtual)),
            ("library", Value::Flag(self.is_library)),
            ("bytes", Value::Hexadecimal(&self.bytes)),
            ("file", Value::Text(self.file)),
            ("line", Value::Number(self.line)),
            ("owner", Value::Number(self.owner as usize)),
        ]
    }
}
