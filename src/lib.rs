//! The solver behind the Python package `nimbers`. Only `python` knows about Python.
//!
//! ```
//! use nimbers::{Job, word};
//!
//! // In "bad", deleting one letter leaves an increasing word.
//! assert!(word::mover_wins(&[2, 1, 4], &Job::default())?);
//! # Ok::<(), nimbers::Error>(())
//! ```

pub mod automata;
mod bits;
pub mod codes;
pub mod draws;
mod error;
pub mod families;
pub mod graph;
pub mod heap;
mod job;
mod mex;
pub mod misere;
pub mod nim_product;
mod pages;
#[cfg(feature = "python")]
mod python;
pub mod quotient;
mod simd;
mod threads;
pub mod vectors;
pub mod walk;
pub mod walsh;
pub mod word;

pub use error::{Error, Result};
pub use job::{Clock, Job, Stop};
