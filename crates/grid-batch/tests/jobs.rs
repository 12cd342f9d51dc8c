//! What only a program can ask of a job. The command's tests cover the rest.

use std::fs;
use std::time::Duration;

use grid_batch::sudoku::solver::Cancellation;
use grid_batch::sudoku::{Limits, Solve};
use grid_batch::{CheckFiles, Error, ErrorKind, Event, Job, Operation, PrintFiles, Summary};
use tempfile::TempDir;

/// A folder with the file `in.txt`, whose one puzzle has the solution `1221`.
fn folder() -> (TempDir, Job) {
    let folder = TempDir::new().unwrap();
    let input = folder.path().join("in.txt");
    fs::write(&input, "1 .\n. .\n").unwrap();
    (folder, Job { inputs: vec![input], ..Job::default() })
}

fn run(job: &Job, operation: &Operation) -> Result<Summary, Error> {
    job.run(operation, &|_: Event<'_>| {})
}

fn solve(limits: Limits) -> Operation {
    Operation::Solve { request: Solve { limits, ..Solve::default() }, demands_unique: false }
}

#[test]
fn a_cancelled_job_keeps_earlier_results() {
    let (folder, job) = folder();
    let (file, out) = (folder.path().join("out.txt"), folder.path().join("out"));
    let cancellation = Cancellation::new();
    cancellation.cancel();
    for (job, result) in [
        (Job { output: Some(file.clone()), ..job.clone() }, file),
        (Job { out_dir: Some(out.clone()), ..job }, out.join("in.txt")),
    ] {
        run(&job, &solve(Limits::new())).unwrap();
        let error =
            run(&job, &solve(Limits::new().cancellation(cancellation.clone()))).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Stopped);
        assert_eq!(fs::read_to_string(result).unwrap(), "1 2\n2 1\n");
    }
}

#[test]
fn a_job_resumes_under_another_timeout() {
    let (folder, job) = folder();
    let job = Job { out_dir: Some(folder.path().join("out")), resume: true, ..job };
    let resumed = [5, 60].map(|seconds| {
        let limits = Limits::new().timeout(Duration::from_secs(seconds));
        run(&job, &solve(limits)).unwrap().files_resumed
    });
    assert_eq!(resumed, [0, 1]);

    let grouped = CheckFiles { group_by: Some("model".into()), ..CheckFiles::default() };
    assert!(run(&job, &Operation::Check(grouped)).unwrap_err().to_string().contains("resumed"));
}

#[test]
fn a_booklet_goes_by_its_name() {
    let (folder, job) = folder();
    let print = |name: &str| {
        let output = folder.path().join(name);
        let job = Job { output: Some(output.clone()), ..job.clone() };
        run(&job, &Operation::Print(PrintFiles::default())).map(|_| fs::read(output).unwrap()[0])
    };
    assert_eq!((print("book.pdf"), print("book.svg")), (Ok(b'%'), Ok(b'<')));
    assert_eq!(print("book.csv").unwrap_err().kind(), ErrorKind::Refused);
}
