<button>Share</button>
