// Starts a session for a signed-in user, and streams a reply. This example has not been compiled or run.
// A call's `reason` is in `FirebaseFunctionsException.details`. On Android, a stream can end early with no error.

import 'package:cloud_functions/cloud_functions.dart';
import 'package:uuid/uuid.dart';

final functions = FirebaseFunctions.instanceFor(region: 'us-central1');
HttpsCallable callable(String name, int seconds) =>
    functions.httpsCallable(name, options: HttpsCallableOptions(timeout: Duration(seconds: seconds)));

final session = await callable('stet_call', 780).call({'operation': 'createSession', 'projectId': projectId});

final events = callable('stet_stream', 780).stream({
  'operation': 'sendMessage',
  'projectId': projectId,
  'sessionId': session.data['sessionId'],
  'text': 'Hello',
  'requestId': const Uuid().v4(),
});
Map? stored;
await for (final event in events) {
  switch (event) {
    case Chunk(:final partialData):
      print((partialData as Map)['delta']);
    case Result(:final result):
      stored = result.data as Map;
  }
}
if (stored == null) throw StateError('The reply was cut short.');
