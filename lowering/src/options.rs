//! What the caller asks of lowering.

use glassc_frontend::visibility;

#[derive(Clone, Debug)]
pub struct Options {
    /// Builds a returned local in the caller's storage. `-fno-elide-constructors` turns it off.
    pub elide_constructors: bool,
    /// Lowers every function and variable of the user's, not only those that the program needs.
    pub keep_unused: bool,
    /// Lowers the inline functions that another module defines too, for the optimiser to inline.
    pub bodies_for_inlining: bool,
    /// Gives records, functions and globals their C names and C++ titles. Without it these are empty.
    pub readable_names: bool,
    /// Adds the reasons that take work to word, and hides the library's private names. It needs `readable_names`.
    pub is_for_view: bool,
    /// Keeps what a debugger needs to find the variables in a coroutine's frame.
    pub is_for_debugger: bool,
    pub visibility: visibility::Defaults,
    /// `-fno-inline`: only what is `always_inline` may be inlined.
    pub never_inlines: bool,
    /// The unit is all of an executable but for the system's libraries.
    pub whole_program: bool,
    /// `-fPIC`: the code may go into a shared library, where another module can replace its definitions.
    pub shared: bool,
    /// Narrates the lives of objects of these classes, or of all the user's if none is named. It needs
    /// `readable_names`, and the program needs the trace's run-time support.
    pub trace: Option<Vec<String>>,
    /// The [`parts`](crate::check::parts) of the check. With any, the program needs the run-time support.
    pub checks: u8,
    /// `-fwrapv`, under which the check finds no fault in it.
    pub signed_overflow_wraps: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            elide_constructors: true,
            keep_unused: false,
            bodies_for_inlining: false,
            readable_names: true,
            is_for_view: true,
            is_for_debugger: false,
            visibility: visibility::Defaults::default(),
            never_inlines: false,
            whole_program: false,
            shared: false,
            trace: None,
            checks: 0,
            signed_overflow_wraps: false,
        }
    }
}
