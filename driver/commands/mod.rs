//! One module for each command. Each returns the exit status.

mod build;
mod explain;
mod layout;
mod lower;
mod recording;
mod run;
mod view;

use std::ffi::OsString;

use clap::{CommandFactory, Parser};

use crate::failure::Failure;
use crate::flags::Flags;
use crate::interface::{Command, Interface, is_command};
use crate::output::{self, Access};
use crate::{console, response_file};

pub fn dispatch(words: Vec<OsString>) -> Result<i32, Failure> {
    let (mut flags, rest) = Flags::parse(response_file::expand(words)?)?;
    flags.read_environment();
    let has_option = rest.iter().any(|word| word != "-" && word.as_encoded_bytes().starts_with(b"-"));
    // A plain build, the commonest command, is spared the making of the whole interface.
    if !has_option && !rest.first().is_some_and(|word| is_command(word)) {
        return build::build(&flags).map(|()| 0);
    }
    let interface = match Interface::try_parse_from(std::iter::once("glassc".into()).chain(rest)) {
        Ok(interface) => interface,
        Err(message) if message.use_stderr() => {
            console::print(&format!("glassc: {message}"));
            return Err(Failure::Reported);
        }
        Err(help) => return help.print().map(|()| 0).map_err(|error| Failure::Write("<stdout>".into(), error)),
    };
    match interface.command {
        Some(Command::Run(options)) => return run::run(&flags, &options),
        Some(Command::Lower(options)) => lower::lower(&flags, &options)?,
        Some(Command::Layout(options)) => layout::layout(&flags, &options)?,
        Some(Command::Explain(options)) => explain::explain(&flags, &options)?,
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Interface::command(), "glassc", &mut script);
            output::write(flags.output.as_deref(), &script, Access::Data)?;
        }
        None => build::build(&flags)?,
    }
    Ok(0)
}
