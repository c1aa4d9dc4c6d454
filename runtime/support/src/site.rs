//! Places in the user's source, from the table that lowering writes (`lowering/src/unit/sites.rs`).

use alloc::borrow::Cow;
use alloc::string::String;
use core::fmt;
use core::marker::PhantomData;

use crate::system;

/// The distance back to an earlier entry of the table, which so needs no relocation. Zero means none.
#[repr(transparent)]
pub struct Link<T>(u32, PhantomData<T>);

impl<T> Link<T> {
    pub fn get(&self) -> Option<&'static T> {
        // SAFETY: lowering has put a `T` there.
        (self.0 != 0).then(|| unsafe { &*((self as *const Self as usize - self.0 as usize) as *const T) })
    }
}

/// Its bytes follow it.
#[repr(C)]
pub struct Bytes {
    length: u32,
}

impl Link<Bytes> {
    fn bytes(&self) -> &'static [u8] {
        // SAFETY: lowering has put that many bytes there.
        self.get().map_or(&[], |head| unsafe { system::bytes(head as *const Bytes as usize + 4, head.length as usize) })
    }

    pub fn text(&self) -> &'static str {
        str::from_utf8(self.bytes()).unwrap_or_default()
    }
}

/// A stretch of a site's line, in bytes.
#[repr(C)]
#[derive(Clone, Copy)]
struct Stretch {
    start: u32,
    end: u32,
}

#[repr(C)]
pub struct Site {
    file: Link<Bytes>,
    source: Link<Bytes>,
    pub line: u32,
    whole: Stretch,
    subject: Stretch,
    declaration: Link<Site>,
}

impl Site {
    pub fn file(&self) -> &'static str {
        self.file.text()
    }

    /// Counted in characters, from 1.
    pub fn column(&self) -> usize {
        self.before().chars().count() + 1
    }

    /// The whole line.
    pub fn source(&self) -> Cow<'static, str> {
        String::from_utf8_lossy(self.source.bytes())
    }

    /// What stands before it on its line.
    pub fn before(&self) -> Cow<'static, str> {
        self.part(Stretch { start: 0, end: self.whole.start })
    }

    /// The expression or declaration, as far as the line holds it.
    pub fn text(&self) -> Cow<'static, str> {
        self.part(self.whole)
    }

    /// The pointer, array or container that the expression goes through.
    pub fn subject(&self) -> Option<Cow<'static, str>> {
        Some(self.part(self.subject)).filter(|text| !text.is_empty())
    }

    /// Of the array, member or variable that the expression names.
    pub fn declaration(&self) -> Option<&'static Site> {
        self.declaration.get()
    }

    pub fn is_on_line_of(&self, other: &Site) -> bool {
        self.line == other.line && self.file() == other.file()
    }

    fn part(&self, Stretch { start, end }: Stretch) -> Cow<'static, str> {
        String::from_utf8_lossy(self.source.bytes().get(start as usize..end as usize).unwrap_or_default())
    }
}

impl fmt::Display for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}:{}", self.file(), self.line, self.column())
    }
}
