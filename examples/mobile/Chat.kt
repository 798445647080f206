// Starts a session for a signed-in user, and streams a reply. This example has not been compiled or run.
// `await()` is from kotlinx-coroutines-play-services, and `asFlow()` from kotlinx-coroutines-reactive.
// A call's `reason` is in `FirebaseFunctionsException.details`. In a stream the exception's `code` is always `INTERNAL`,
// and the reason is one level down, at `details["details"]["reason"]`.

val functions = Firebase.functions("us-central1")
val session = functions.getHttpsCallable("stet_call").withTimeout(780, TimeUnit.SECONDS)
    .call(mapOf("operation" to "createSession", "projectId" to projectId))
    .await().data as Map<*, *>

val request = mapOf(
    "operation" to "sendMessage", "projectId" to projectId, "sessionId" to session["sessionId"],
    "text" to "Hello", "requestId" to UUID.randomUUID().toString(),
)
val send = functions.getHttpsCallable("stet_stream").withTimeout(780, TimeUnit.SECONDS)
var stored: Map<*, *>? = null
send.stream(request).asFlow().collect { event ->
    when (event) {
        is StreamResponse.Message -> print((event.message.data as Map<*, *>)["delta"])
        is StreamResponse.Result -> stored = event.result.data as Map<*, *>
    }
}
checkNotNull(stored) { "The reply was cut short." }
