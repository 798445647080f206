// Starts a session for a signed-in user, and streams a reply. This example has not been compiled or run.
// An error's `reason` is in `(error as NSError).userInfo[FunctionsErrorDetailsKey]`. Offsets make an `NSRange`.

import FirebaseFunctions

struct Session: Decodable { let sessionId: String }
struct Piece: Decodable { let delta: String }
struct Message: Decodable { let messageId: String }
struct ReplyCutShort: Error {}

let functions = Functions.functions(region: "us-central1")
var create: Callable<[String: String], Session> = functions.httpsCallable("stet_call")
create.timeoutInterval = 780
let session = try await create(["operation": "createSession", "projectId": projectId])

var send: Callable<[String: String], StreamResponse<Piece, Message>> = functions.httpsCallable("stet_stream")
send.timeoutInterval = 780
let request = [
  "operation": "sendMessage", "projectId": projectId, "sessionId": session.sessionId,
  "text": "Hello", "requestId": UUID().uuidString,
]
var stored: Message?
for try await event in try send.stream(request) {
  switch event {
  case .message(let piece): print(piece.delta)
  case .result(let message): stored = message
  }
}
guard let stored else { throw ReplyCutShort() }
