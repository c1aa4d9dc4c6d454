//! `glassc explain`: writes the page, perhaps with the trace of one run.

use glassc_frontend::program::Abi;
use glassc_views::page;

use crate::failure::Failure;
use crate::flags::Flags;
use crate::interface::Explain;
use crate::pipeline::{self, Purpose};

pub fn explain(flags: &Flags, options: &Explain) -> Result<(), Failure> {
    if options.run {
        return Err(Failure::of("the trace is not connected yet"));
    }
    pipeline::show(flags, &options.file, |unit| {
        let programs = unit.analyze_under(&Abi::ALL)?;
        unit.advise_on_encoding(&programs[0]);
        let module = unit.lower(&programs[0], Purpose::Study);
        let text = page::explain(&programs, &module, None);
        unit.discard((programs, module));
        Ok(text)
    })
}
