"""Work that outlasts a request: its progress, its model calls, and the lease under which tasks take turns at it.

A kind of job is a subclass of `Job`, stored as one root document, and a function that works on it:

    def work(shift: Shift[Tally]) -> None:
        while shift.is_on and shift.job.waiting:
            shift.run(shift.job.waiting, do=lambda item: ask(shift.meter, item), save=count_them)

Store the job with the fields from `new_job`, hand it to `queue_or_stop`, and give its kind a row in `entry/tasks.py`.
`save` ends it with `job.stop(transaction)`. Pass it through `catch_up` wherever it is read, and name its collection in
`delete_tree`'s `jobs`, so that deleting its project gives back its calls.
"""
