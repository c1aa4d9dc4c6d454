//! The calls of the user's functions that are under way, and their variables (`lowering/src/check/frames.rs`).
//!
//! A variable whose address is taken lives in a slot, and not on the machine's stack, where the next call would
//! overwrite it. The slot holds the function, the state of each variable, and then the variables with gaps between.

use alloc::format;
use core::cell::{Cell, UnsafeCell};
use core::ffi::c_int;
use core::sync::atomic::{AtomicUsize, Ordering};

use super::slots::{self, ALIGNMENT, Area, CLASS_COUNT, HEAD, Queue, Slot};
use super::{Object, Storage, marks};
use crate::fault::Fault;
use crate::site::{Bytes, Link, Site};
use crate::system::{self, load, store};
use crate::thread;
use crate::types::Type;

/// For each thread and each size of slot.
const QUARANTINE: usize = 16 << 10;
/// Filling more of a variable would cost more than the call does.
const MOST_UNSET_BYTES: usize = 4096;
/// In the first word of a slot, beside the function.
const HAS_RETURNED: usize = 1;

/// Its variables follow it, in the order of their offsets.
#[repr(C)]
pub struct Function {
    name: Link<Bytes>,
    site: Link<Site>,
    storage_size: u32,
    /// By how much its variables are more aligned than a slot is.
    extra_alignment: u32,
    /// How much of the stack those variables would take at least.
    stack_size: u32,
    variable_count: u32,
}

#[repr(C)]
pub struct Variable {
    name: Link<Bytes>,
    site: Link<Site>,
    offset: u32,
    size: u32,
    /// Its storage holds only its address: it is a class parameter, or is built in the place of the result.
    is_indirect: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(usize)]
enum Life {
    Ahead,
    Begun,
    Ended,
}

struct State {
    life: Life,
    ty: Option<&'static Type>,
    ended: Option<&'static Site>,
}

/// A local of its function, which stores the site before each call and each access.
#[repr(C)]
pub struct Frame {
    pub site: Option<&'static Site>,
    pub function: &'static Function,
    caller: Option<&'static Frame>,
    /// The start of its slot, or zero.
    slot: usize,
    stack_used: usize,
}

/// A function without variables links its frame to `top` by itself, and sets no `stack_used`.
#[repr(C)]
pub struct Stack {
    top: Cell<Option<&'static Frame>>,
    /// By what has been moved off the machine's stack.
    used: Cell<usize>,
    free: UnsafeCell<[Queue; CLASS_COUNT]>,
}

/// This thread's, the innermost first.
pub fn frames() -> impl Iterator<Item = &'static Frame> {
    // Calls that have switched stacks can make a ring.
    core::iter::successors(thread::current().stack.top.get(), |frame| frame.caller).take(1 << 24)
}

/// The user's line that this thread is at.
#[inline]
pub fn here() -> Option<&'static Site> {
    thread::current().stack.top.get().and_then(|frame| frame.site)
}

impl Function {
    pub fn name(&self) -> &'static str {
        self.name.text()
    }

    pub fn site(&self) -> Option<&'static Site> {
        self.site.get()
    }

    fn variables(&self) -> &[Variable] {
        // SAFETY: lowering has put them there.
        unsafe { core::slice::from_raw_parts((self as *const Self).add(1).cast(), self.variable_count as usize) }
    }

    fn states_size(&self) -> usize {
        (self.variable_count as usize * size_of::<State>()).next_multiple_of(ALIGNMENT)
    }

    #[inline(always)]
    fn class(&self) -> usize {
        slots::class_for(self.states_size() + self.extra_alignment as usize + self.storage_size as usize)
            .expect("a size of 32 bits has a class")
    }
}

impl Variable {
    pub(super) fn object(&self, address: usize, ty: Option<&'static Type>, storage: Storage) -> Object {
        let (size, name, made) = (self.size as usize, self.name.text(), self.site.get());
        Object { address, size, ty, offset: 0, name, storage, made, is_gone: false, ended: None }
    }
}

/// The slot of one call.
#[derive(Clone, Copy)]
struct Locals {
    start: usize,
    function: &'static Function,
}

impl Locals {
    fn in_slot(slot: Slot) -> Option<Self> {
        // SAFETY: a slot that was never taken holds zeroes.
        let function = unsafe { ((load::<usize>(slot.start) & !HAS_RETURNED) as *const Function).as_ref() }?;
        Some(Self { start: slot.start, function })
    }

    fn has_returned(self) -> bool {
        // SAFETY: the word is the record's own.
        unsafe { load::<usize>(self.start) & HAS_RETURNED != 0 }
    }

    fn storage(self) -> usize {
        let extra = self.function.extra_alignment as usize;
        (self.start + HEAD + self.function.states_size() + extra) & !extra
    }

    fn state(self, index: usize) -> &'static mut State {
        // SAFETY: the slot has room for each, and no reference outlasts its use.
        unsafe { &mut *((self.start + HEAD) as *mut State).add(index) }
    }

    fn range(self, index: usize) -> (usize, usize) {
        let variable = &self.function.variables()[index];
        (self.storage() + variable.offset as usize, variable.size as usize)
    }

    /// The nearer of the two that a gap lies between.
    fn index_near(self, address: usize) -> usize {
        let offset = address.saturating_sub(self.storage());
        let variables = self.function.variables();
        let next = variables.partition_point(|variable| variable.offset as usize <= offset + ALIGNMENT / 2);
        next.saturating_sub(1)
    }

    fn object(self, index: usize) -> Object {
        let (state, (address, _)) = (self.state(index), self.range(index));
        let object = self.function.variables()[index].object(address, state.ty, Storage::Stack(self.function));
        Object { is_gone: state.life == Life::Ended || self.has_returned(), ended: state.ended, ..object }
    }
}

impl Frame {
    pub fn is_at_same_site(&self, other: &Self) -> bool {
        self.site.map(core::ptr::from_ref) == other.site.map(core::ptr::from_ref)
    }

    /// Those in scope. A traced program has all its named variables here, and a checked one only those that can be
    /// pointed at or be partly set.
    pub fn variables(&self) -> impl Iterator<Item = Object> {
        self.variables_with_storage().map(|(variable, _)| variable)
    }

    /// Each with the address of its storage in the frame, which for some holds only a pointer to them.
    pub fn variables_with_storage(&self) -> impl Iterator<Item = (Object, usize)> {
        let locals = self.locals();
        let variables = locals.function.variables().iter().enumerate();
        variables.filter(move |&(index, _)| locals.state(index).life == Life::Begun).map(move |(index, variable)| {
            let object = locals.object(index);
            let variable = match object.ty.filter(|_| variable.is_indirect != 0) {
                // SAFETY: the variable has been declared, with its address.
                Some(ty) => Object { address: unsafe { load(object.address) }, size: ty.size, ..object },
                None => object,
            };
            (variable, object.address)
        })
    }

    fn locals(&self) -> Locals {
        Locals { start: self.slot, function: self.function }
    }
}

pub(super) fn variable_near(slot: Slot, address: usize) -> Option<Object> {
    Locals::in_slot(slot).map(|locals| locals.object(locals.index_near(address)))
}

/// Whether these bytes lie in one variable that has not gone. It is quicker than asking for the object.
pub fn is_in_variable(slot: Slot, address: usize, size: usize) -> bool {
    Locals::in_slot(slot).is_some_and(|locals| {
        let index = locals.index_near(address);
        let (start, length) = locals.range(index);
        start <= address
            && address + size <= start + length
            && locals.state(index).life != Life::Ended
            && !locals.has_returned()
    })
}

/// The type of the variable that starts at an address.
pub(super) fn type_at(slot: Slot, address: usize) -> Option<&'static Type> {
    let locals = Locals::in_slot(slot)?;
    let index = locals.index_near(address);
    locals.state(index).ty.filter(|_| locals.range(index).0 == address)
}

pub fn forget_type(slot: Slot, address: usize) {
    Locals::in_slot(slot).into_iter().for_each(|locals| locals.state(locals.index_near(address)).ty = None);
}

/// Gives the storage of the function's variables.
#[unsafe(no_mangle)]
extern "C" fn __glassc_enter(frame: *mut Frame, function: &'static Function) -> usize {
    let stack = &thread::current().stack;
    if stack.top.get().is_none() {
        thread::begin();
    }
    let locals = if function.variable_count == 0 { Locals { start: 0, function } } else { stack.take_slot(function) };
    stack.push(frame, locals);
    if function.stack_size != 0 {
        stack.grow(function.stack_size as usize);
    }
    locals.storage()
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_leave(frame: &Frame) {
    let stack = &thread::current().stack;
    stack.top.set(frame.caller);
    stack.used.set(frame.stack_used);
    if frame.slot != 0 {
        free_slot(frame.locals());
    }
}

#[inline(always)]
fn free_slot(locals: Locals) {
    // SAFETY: the word is the record's own.
    unsafe { store(locals.start, locals.function as *const Function as usize | HAS_RETURNED) };
    marks::suspect(locals.storage(), locals.function.storage_size as usize);
    let slot = Slot::starting_at(locals.start);
    thread::current().stack.with_queue(slot.class, |queue| queue.push(slot));
}

/// After `setjmp`, or with no frame before `longjmp`, which leaves functions without their knowing.
#[unsafe(no_mangle)]
extern "C" fn __glassc_resume_in(frame: Option<&'static Frame>) {
    let stack = &thread::current().stack;
    stack.top.set(frame);
    stack.used.set(frame.map_or(0, |frame| frame.stack_used));
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_declare(frame: &Frame, index: usize, ty: Option<&'static Type>, is_unset: bool) {
    let locals = frame.locals();
    *locals.state(index) = State { life: Life::Begun, ty, ended: None };
    let (address, size) = locals.range(index);
    if !is_unset || size > MOST_UNSET_BYTES {
        marks::clear(address, size);
    }
    if is_unset {
        // SAFETY: the variable is new, and a gap follows it.
        unsafe { marks::make_variable_unset(address, size.min(MOST_UNSET_BYTES)) };
    }
}

#[unsafe(no_mangle)]
extern "C" fn __glassc_end(frame: &Frame, index: usize, site: Option<&'static Site>) {
    let locals = frame.locals();
    let state = locals.state(index);
    if state.life == Life::Begun {
        (state.life, state.ended) = (Life::Ended, site);
        let (address, size) = locals.range(index);
        marks::suspect(address, size);
    }
}

impl Stack {
    #[inline(always)]
    fn push(&self, frame: *mut Frame, Locals { start: slot, function }: Locals) {
        let (site, caller, stack_used) = (function.site.get(), self.top.get(), self.used.get());
        // SAFETY: lowering has made room for it, which lasts until `__glassc_leave`.
        unsafe {
            frame.write(Frame { site, function, caller, slot, stack_used });
            self.top.set(Some(&*frame));
        }
    }

    #[inline(always)]
    fn with_queue<T>(&self, class: usize, work: impl FnOnce(&mut Queue) -> T) -> T {
        // SAFETY: only this thread has them, and `work` calls no code of the program's.
        work(&mut unsafe { &mut *self.free.get() }[class % CLASS_COUNT])
    }

    #[inline(always)]
    fn take_slot(&self, function: &'static Function) -> Locals {
        #[cold]
        fn new_slot(class: usize) -> Slot {
            let Some((slot, _)) = slots::take(Area::Frames, class, 0) else { system::fail("the stack is too large") };
            marks::suspect(slot.start, slot.size());
            slot
        }
        let class = function.class();
        let slot = self.with_queue(class, |queue| queue.pop(class, QUARANTINE)).unwrap_or_else(|| new_slot(class));
        let locals = Locals { start: slot.start, function };
        // SAFETY: the head and the states are the record's own. Volatile stores do not become a call of `memset`.
        unsafe {
            store(slot.start, function);
            for index in 0..function.variables().len() {
                let State { life, ty, ended } = locals.state(index);
                core::ptr::write_volatile(life, Life::Ahead);
                (*ty, *ended) = (None, None);
            }
        }
        locals
    }

    /// When the thread ends.
    pub fn give_back(&self) {
        for class in 0..CLASS_COUNT {
            let slots = core::iter::from_fn(|| self.with_queue(class, |queue| queue.pop(class, 0)));
            slots.for_each(|slot| slots::give_back(Area::Frames, slot));
        }
    }

    /// Counts what the program would have put on the machine's stack.
    #[inline(never)]
    pub fn grow(&self, size: usize) {
        self.used.set(self.used.get().saturating_add(size));
        if self.used.get() > USUAL_STACK.load(Ordering::Relaxed) && self.used.get() > stack_limit() {
            overflow().raise();
            system::raise(crate::crash::SEGMENTATION_FAULT);
        }
    }

    pub fn shrink(&self, size: usize) {
        self.used.set(self.used.get().saturating_sub(size));
    }
}

/// The variables of all calls that have not returned, in any thread.
pub fn all_storage() -> impl Iterator<Item = (usize, usize)> {
    let calls = slots::all(Area::Frames).filter_map(Locals::in_slot).filter(|locals| !locals.has_returned());
    calls.map(|locals| (locals.storage(), locals.function.storage_size as usize))
}

const STACK_RESOURCE: c_int = 3;
/// A checked function needs more of the stack, and a recursion that fits without the check must fit with it.
const WIDENING: usize = 6;

static USUAL_STACK: AtomicUsize = AtomicUsize::new(usize::MAX);

unsafe extern "C" {
    safe fn getrlimit(resource: c_int, limits: &mut [usize; 2]) -> c_int;
    safe fn setrlimit(resource: c_int, limits: &[usize; 2]) -> c_int;
    safe fn pthread_self() -> usize;
    fn pthread_getattr_np(thread: usize, attributes: &mut [usize; 7]) -> c_int;
    fn pthread_attr_getstacksize(attributes: &[usize; 7], size: &mut usize) -> c_int;
    fn pthread_attr_destroy(attributes: &mut [usize; 7]) -> c_int;
}

fn limits() -> [usize; 2] {
    let mut limits = [usize::MAX; 2];
    getrlimit(STACK_RESOURCE, &mut limits);
    limits
}

fn widened(usual: usize, most: usize) -> usize {
    usual.saturating_mul(WIDENING).min(most)
}

pub fn widen_stack() {
    let [usual, most] = limits();
    USUAL_STACK.store(usual, Ordering::Relaxed);
    setrlimit(STACK_RESOURCE, &[widened(usual, most), most]);
}

/// What this thread would have without the check.
fn stack_limit() -> usize {
    if system::gettid() == system::getpid() {
        let ([present, most], usual) = (limits(), USUAL_STACK.load(Ordering::Relaxed));
        return if present == widened(usual, most) { usual } else { present };
    }
    let (mut attributes, mut size) = ([0; 7], usize::MAX);
    // SAFETY: the first call makes what the others take.
    unsafe {
        if pthread_getattr_np(pthread_self(), &mut attributes) == 0 {
            pthread_attr_getstacksize(&attributes, &mut size);
            pthread_attr_destroy(&mut attributes);
        }
    }
    size
}

/// Tells a full stack at the call that recurs, if one does.
pub fn overflow() -> Fault {
    let recurs = |frame: &&Frame| frames().take(256).filter(|it| it.is_at_same_site(frame)).count() > 4;
    if let Some(frame) = frames().take(64).find(recurs) {
        let name = frame.function.name();
        return Fault::new(frame.site, format!("the stack overflows: this call makes {name} recur without end"))
            .note(frame.function.site(), format!("{name} is defined here"))
            .help("every recursion needs a case that ends it, and each call must come nearer to that case");
    }
    let variables = frames().take(1).flat_map(|frame| frame.function.variables());
    let fault = match variables.max_by_key(|variable| variable.size).filter(|largest| largest.size >= 1 << 20) {
        Some(largest) => {
            let (name, size) = (largest.name.text(), largest.size);
            Fault::new(largest.site.get(), format!("the stack overflows: '{name}' takes {size} bytes of it"))
        }
        None => Fault::new(None, "the stack overflows".into()),
    };
    fault.help("keep a large array in a std::vector, whose elements lie on the heap")
}
