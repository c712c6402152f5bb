//! Runs the real binary. Every process listens on a free loopback port, and ends with its test.

use std::{
    fs::{self, File},
    io::{Read, Write},
    net::{TcpListener, TcpStream},
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use tempfile::TempDir;
use tokio::net::TcpSocket;
use tonic::transport::{Channel, Endpoint};

/// Far longer than anything takes. It only turns a hang into a failure.
pub(crate) const PATIENCE: Duration = Duration::from_secs(120);

/// Polls until `check` gives a value, or else fails with what `explain` says.
pub(crate) fn eventually<T>(
    explain: impl Fn() -> String,
    mut check: impl FnMut() -> Option<T>,
) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = check() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "gave up: {}", explain());
        thread::sleep(Duration::from_millis(10));
    }
}

/// Runs async calls from a test that otherwise blocks. Their connections close when it returns.
pub(crate) fn block_on<T>(calls: impl Future<Output = T>) -> T {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().build().unwrap().block_on(calls)
}

/// A loopback port, for a program that cannot choose its own.
pub(crate) fn free_port() -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.local_addr().unwrap().port()
}

/// Someone at a terminal, with a home folder of their own and none of the caller's environment.
pub(crate) struct User {
    home: TempDir,
    /// Bound but not listening. It stands in for the default port, which may hold a real server.
    vacant: TcpSocket,
}

impl User {
    pub(crate) fn new() -> Self {
        let vacant = TcpSocket::new_v4().unwrap();
        vacant.bind(([127, 0, 0, 1], 0).into()).unwrap();
        Self {
            home: TempDir::new().unwrap(),
            vacant,
        }
    }

    pub(crate) fn home(&self) -> &Path {
        self.home.path()
    }

    /// A loopback address that refuses connections.
    pub(crate) fn vacant_address(&self) -> String {
        self.vacant.local_addr().unwrap().to_string()
    }

    /// `umpire ARGS`, not yet started. With no `--server` it finds none, and plays in memory.
    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_umpire"));
        command
            .args(args)
            .env_clear()
            .env("HOME", self.home())
            .env("UMPIRE_LISTEN", self.vacant_address())
            .current_dir(self.home());
        command
    }

    /// Runs `umpire ARGS --server URL` to its end, with `input` on a pipe.
    pub(crate) fn run(&self, server: &Server, args: &[&str], input: &str) -> Output {
        let mut process = self.spawn(server, args);
        process.type_in(input);
        process.finish()
    }

    /// Starts `umpire ARGS --server URL` and leaves it running.
    pub(crate) fn spawn(&self, server: &Server, args: &[&str]) -> Process {
        Process::spawn(self.command(args).args(["--server", &server.url()]))
    }
}

/// What a finished process left. `code` is `None` if a signal ended it.
#[derive(Debug)]
pub(crate) struct Output {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Output {
    /// Asserts exit status 0.
    #[track_caller]
    pub(crate) fn succeeded(self) -> Self {
        assert_eq!(self.code, Some(0), "{self:#?}");
        self
    }

    /// Every line of stdout, each of which must be JSON.
    pub(crate) fn json_lines(&self) -> Vec<serde_json::Value> {
        let parse =
            |line| serde_json::from_str(line).unwrap_or_else(|_| panic!("not JSON: {line}"));
        self.stdout.lines().map(parse).collect()
    }
}

/// A running process, killed when dropped. It writes to files, so that it never blocks on a pipe.
pub(crate) struct Process {
    child: Child,
    logs: TempDir,
}

impl Process {
    pub(crate) fn spawn(command: &mut Command) -> Self {
        let logs = TempDir::new().unwrap();
        let log = |name| File::create(logs.path().join(name)).unwrap();
        command
            .stdin(Stdio::piped())
            .stdout(log("stdout"))
            .stderr(log("stderr"));
        Self {
            child: command.spawn().unwrap(),
            logs,
        }
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    pub(crate) fn stdout(&self) -> String {
        self.log("stdout")
    }

    pub(crate) fn stderr(&self) -> String {
        self.log("stderr")
    }

    pub(crate) fn type_in(&mut self, input: &str) {
        // A command may rightly end before it has read everything.
        let _ = self
            .child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(input.as_bytes());
    }

    /// Waits for a whole line that holds `text`, on stdout or stderr, and returns it.
    pub(crate) fn wait_for(&mut self, text: &str) -> String {
        eventually(
            || format!("no line holds {text:?}"),
            || {
                let ended = self.child.try_wait().unwrap();
                let all = self.stdout() + &self.stderr();
                let line = all
                    .split_inclusive('\n')
                    .find(|line| line.contains(text) && line.ends_with('\n'));
                assert!(
                    line.is_some() || ended.is_none(),
                    "ended without {text:?}:\n{all}"
                );
                line.map(|line| line.trim_end().to_owned())
            },
        )
    }

    /// Sends a signal by name, such as `TERM`, `STOP` or `CONT`.
    pub(crate) fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
    }

    /// `kill -9`, and waits until the process is gone.
    pub(crate) fn kill(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    /// Ends the input, and waits for the process to end by itself.
    pub(crate) fn finish(&mut self) -> Output {
        drop(self.child.stdin.take());
        let status: ExitStatus = eventually(
            || "the process did not end".into(),
            || self.child.try_wait().unwrap(),
        );
        Output {
            code: status.code(),
            stdout: self.stdout(),
            stderr: self.stderr(),
        }
    }

    fn log(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.logs.path().join(name)).unwrap()).into_owned()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// `umpire serve`, with a data folder of its own.
pub(crate) struct Server {
    pub(crate) process: Process,
    /// `127.0.0.1:PORT`.
    pub(crate) address: String,
    args: Vec<String>,
    operator: User,
}

impl Server {
    /// Starts `umpire serve ARGS`, and waits until it listens.
    pub(crate) fn start(args: &[&str]) -> Self {
        let operator = User::new();
        let args: Vec<_> = args.iter().map(ToString::to_string).collect();
        let (process, address) = serve(&operator, &args, &[], "127.0.0.1:0");
        Self {
            process,
            address,
            args,
            operator,
        }
    }

    /// Kills the server if it still runs, and starts it again with the same port and data.
    pub(crate) fn restart(&mut self) {
        self.restart_with(&[]);
    }

    /// As [`Self::restart`], with these variables in its environment this once.
    pub(crate) fn restart_with(&mut self, variables: &[(&str, &str)]) {
        self.process.kill();
        (self.process, _) = serve(&self.operator, &self.args, variables, &self.address);
    }

    pub(crate) fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// The whole HTTP reply to `GET path`, its head included.
    pub(crate) fn get(&self, path: &str) -> String {
        let mut socket = TcpStream::connect(&self.address).unwrap();
        write!(socket, "GET {path} HTTP/1.0\r\nhost: localhost\r\n\r\n").unwrap();
        let mut reply = String::new();
        socket.read_to_string(&mut reply).unwrap();
        reply
    }

    /// A channel for generated clients. It connects at its first call, and again after a restart.
    pub(crate) fn channel(&self) -> Channel {
        Endpoint::from_shared(self.url()).unwrap().connect_lazy()
    }
}

fn serve(
    operator: &User,
    args: &[String],
    variables: &[(&str, &str)],
    listen: &str,
) -> (Process, String) {
    let mut command = operator.command(&["serve"]);
    command
        .args(args)
        .envs(variables.iter().copied())
        .env("UMPIRE_LISTEN", listen)
        .env("UMPIRE_DATA_DIR", operator.home().join("data"));
    let mut process = Process::spawn(&mut command);
    let line = process.wait_for("istening on ");
    let (_, rest) = line.split_once("127.0.0.1:").unwrap();
    let port: String = rest.chars().take_while(char::is_ascii_digit).collect();
    (process, format!("127.0.0.1:{port}"))
}
