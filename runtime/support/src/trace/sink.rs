//! Where events go, as the environment chooses.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use core::ffi::{CStr, c_char, c_int, c_void};

use super::Event;
use crate::json::Json;
use crate::picture::Picture;
use crate::record::object_at;
use crate::site::Site;
use crate::{fault, system};

const DEEPEST_INDENT: usize = 40;
const LEAST_PLACE_WIDTH: usize = 18;

/// For writing only, created, emptied, and closed by `exec`.
const NEW_FILE: c_int = 0x1 | 0x40 | 0x200 | 0x8_0000;
const FROM_HERE: c_int = 1;
const UNBUFFERED: c_int = 2;
const INTERRUPTED: c_int = 4;

unsafe extern "C" {
    static stdout: *mut c_void;
    fn getenv(name: *const c_char) -> *const c_char;
    fn unsetenv(name: *const c_char) -> c_int;
    fn strerror(error: c_int) -> *const c_char;
    fn setvbuf(stream: *mut c_void, buffer: *mut c_char, mode: c_int, size: usize) -> c_int;
    safe fn lseek(file: c_int, offset: i64, from: c_int) -> i64;
}

pub enum Output {
    /// Lines for a reader, on the standard error.
    Text {
        place_width: usize,
        allowance: Allowance,
    },
    Json(Sink, Allowance),
    Steps(Box<Picture>),
    Closed,
}

/// How many more events there may be.
pub type Allowance = Option<usize>;

fn variable(name: &CStr) -> Option<&'static CStr> {
    // SAFETY: the program has not begun, so nothing changes its environment.
    unsafe { getenv(name.as_ptr()).as_ref().map(|text| CStr::from_ptr(text)) }
}

impl Output {
    pub fn from_environment() -> Self {
        const STEPS: &CStr = c"GLASSC_TRACE_STEPS";
        if let Some(path) = variable(STEPS) {
            let sink = Sink::create(path);
            // SAFETY: the program has not begun. What it writes must come out at its step, and before a crash; and the
            // programs that it starts are not to write steps.
            unsafe { (setvbuf(stdout, core::ptr::null_mut(), UNBUFFERED, 0), unsetenv(STEPS.as_ptr())) };
            return Self::Steps(Box::new(Picture::new(sink)));
        }
        let allowance =
            variable(c"GLASSC_TRACE_LIMIT").and_then(|limit| limit.to_str().ok()?.parse().ok()).filter(|&it| it > 0);
        match variable(c"GLASSC_TRACE_JSON") {
            Some(path) => Self::Json(Sink::create(path), allowance),
            None => Self::Text { place_width: LEAST_PLACE_WIDTH, allowance },
        }
    }

    pub fn is_open(&self) -> bool {
        !matches!(self, Self::Closed)
    }

    pub fn put(&mut self, mut event: Event, thread: usize, is_alone: bool) {
        let is_cut = match self {
            Self::Text { allowance: Some(left), .. } | Self::Json(_, Some(left)) => {
                core::mem::replace(left, left.saturating_sub(1)) == 0
            }
            _ => false,
        };
        if is_cut {
            event = Event { site: event.site, depth: event.depth, ..Event::new("cut", "the trace is cut here".into()) };
        }
        event.output = self.flush_program(is_alone);
        match self {
            Self::Text { place_width, .. } => print(&event, place_width),
            Self::Json(sink, _) => {
                let mut json = Json::default();
                event.write(&mut json, |_| {});
                sink.write(&json.text);
            }
            Self::Steps(picture) => picture.step(event, thread),
            Self::Closed => {}
        }
        if is_cut {
            *self = Self::Closed;
        }
    }

    /// Gives the number of bytes that the program has written, if anyone asks and its standard output is a file.
    pub fn flush_program(&self, is_alone: bool) -> Option<usize> {
        if is_alone && has_waiting_output() {
            fault::flush_output();
        } else if !matches!(self, Self::Steps(_)) {
            // SAFETY: the stream is the C library's own.
            unsafe { system::fflush(stdout) };
        }
        (!matches!(self, Self::Text { .. })).then(|| usize::try_from(lseek(1, 0, FROM_HERE)).ok())?
    }
}

/// After `sync_with_stdio(false)`, `std::cout` has a buffer. One that the program has given it is left alone.
fn has_waiting_output() -> bool {
    const BUFFER: usize = 240;
    const PUT_AREA: usize = 32;
    // SAFETY: these are the offsets of `rdbuf()`, and of its `pbase()` and `pptr()`, in the library's ABI.
    fault::cout().map(|cout| unsafe { system::load::<usize>(cout + BUFFER) }).is_some_and(|buffer| {
        buffer != 0 && object_at(buffer).is_none() && {
            let [start, next]: [usize; 2] = unsafe { system::load(buffer + PUT_AREA) };
            start != next
        }
    })
}

/// The width grows to leave room for any line number of the longest name so far, so that the indentation stays true.
fn print(event: &Event, place_width: &mut usize) {
    let mut print_line = |site: Option<&Site>, depth: usize, text: &str| {
        let name = site.and_then(|site| site.file().rsplit('/').next()).unwrap_or_default();
        let place = site.map_or(String::new(), |site| format!("{name}:{}", site.line));
        *place_width = (*place_width).max(name.chars().count() + 4);
        system::print_error(&format!("{place:place_width$} {:1$}{text}\n", "", 2 * depth.min(DEEPEST_INDENT)));
    };
    if !event.text.is_empty() {
        let label = if matches!(event.kind, "fault" | "crash") { "error: " } else { "" };
        print_line(event.site, event.depth, &format!("{label}{}", event.text));
    }
    event.notes.iter().for_each(|(site, text)| print_line(Some(site), event.depth + 1, &format!("note: {text}")));
}

/// A file. If it cannot be written the program ends, since a trace with a hole in it would mislead.
pub struct Sink {
    file: c_int,
    path: String,
}

impl Sink {
    fn create(path: &CStr) -> Self {
        // SAFETY: the path ends in a zero.
        let sink =
            Self { file: unsafe { system::open(path.as_ptr(), NEW_FILE, 0o666) }, path: path.to_string_lossy().into() };
        if sink.file < 0 { sink.fail() } else { sink }
    }

    pub fn write(&self, text: &str) {
        let mut rest = text.as_bytes();
        while !rest.is_empty() {
            // SAFETY: the pointer and the count are a slice's.
            match usize::try_from(unsafe { system::write(self.file, rest.as_ptr(), rest.len()) }) {
                Ok(written) => rest = &rest[written..],
                Err(_) if system::errno() == INTERRUPTED => {}
                Err(_) => self.fail(),
            }
        }
    }

    fn fail(&self) -> ! {
        // SAFETY: it gives a string for any number.
        let why = unsafe { CStr::from_ptr(strerror(system::errno())) }.to_string_lossy();
        system::fail(&format!("cannot write the trace to '{}': {why}", self.path))
    }
}
