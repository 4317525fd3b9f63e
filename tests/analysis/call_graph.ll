@alias = alias void (), void ()* @leaf
@table = global void ()* @taken

define void @main(void ()* %indirect) {
  call void @odd()
  call void bitcast (void (i32)* @self to void ()*)()
  call void @odd()
  call void %indirect()
  call void @takes(void ()* @taken)
  ret void
}

define void @even() {
  call void @odd()
  call void @alias()
  ret void
}

define void @odd() personality i8* null {
  invoke void @even() to label %done unwind label %pad
done:
  ret void
pad:
  %e = landingpad i32 cleanup
  ret void
}

define void @self(i32 %n) {
  call void @self(i32 %n)
  call void @leaf()
  ret void
}

define void @taken() {
  ret void
}

define void @leaf() {
  ret void
}

declare void @takes(void ()*)
